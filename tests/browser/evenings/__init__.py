"""A seeded evening of play against real servers, known only by their addresses, forms and pages."""
