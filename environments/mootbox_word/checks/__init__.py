"""What a session did to the document, and the checks on it."""
