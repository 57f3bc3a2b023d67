"""Making the download, on the server, when it is first asked for."""
