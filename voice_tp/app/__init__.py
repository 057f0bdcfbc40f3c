"""The running program: one inbox, and the threads and devices around the host."""
