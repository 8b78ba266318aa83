"""The service layer over the solver, its gRPC front and the command line."""
