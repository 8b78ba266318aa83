"""The generated messages and stubs of the package `nextprobe.v1`."""
