"""The subcommands of `zonk`, each imported only when it is run."""
