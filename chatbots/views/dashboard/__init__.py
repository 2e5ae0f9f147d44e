"""The dashboard: its page, and the tables and charts that it is made of."""
