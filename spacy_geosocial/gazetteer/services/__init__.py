"""Online sources of places. Nothing here runs unless the user names a service."""
