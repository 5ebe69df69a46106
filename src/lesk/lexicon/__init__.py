"""What words can mean: compiled dictionaries, and the readers that feed the compiler."""
