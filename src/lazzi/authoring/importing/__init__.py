"""Turn character cards, lorebooks and spreadsheets into the files of a world."""
