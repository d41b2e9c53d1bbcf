//! What the inspector asks beyond its form.

super::topic!(Form:);
