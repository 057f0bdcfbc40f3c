"""One reader for each kind of question file. Each yields entries and problems."""
