//! What editing on the diagram asks.

super::topic!(Structure:);
