"""Gandhi, as a guided game. All that the app knows of it is in the `arjuna` pack."""
