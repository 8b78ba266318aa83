"""The MCP tools, whatever carries them."""
