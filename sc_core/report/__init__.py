"""Results to take away: tables, pictures, uses for annotation, and reports."""
