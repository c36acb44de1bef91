"""What each route takes and gives."""
