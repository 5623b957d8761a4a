"""Join the steps, and say where they run: here, in a process a core, or on a cluster."""
