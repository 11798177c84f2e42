"""All words at once: their ranks and verdicts, the agreement of methods, and ablations."""
