"""An arena: many deals between bots, two at a table, to find out which is stronger."""
