"""The conversation with the table. Pure: no clock, thread, file or device."""
