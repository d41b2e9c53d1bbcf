//! What the text editor asks.

super::topic!(Text:);
