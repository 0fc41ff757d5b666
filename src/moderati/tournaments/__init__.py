"""Events of many tables: Swiss tournaments, and one mission dealt to several tables."""
