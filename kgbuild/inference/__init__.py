"""From role scores to one consistent labelling of a process (Louvan et al. 2016)."""
