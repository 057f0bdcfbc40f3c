"""The rules engine. Pure, standard library only; it sees no question text and rolls no dice."""
