"""What any program needs of its machine: files, format versions, processes, progress bars."""
