"""A view as a picture, for a chat on a phone. Its colours and cards are the page's."""
