"""Files of records: reading them, exporting to them and importing from them."""
