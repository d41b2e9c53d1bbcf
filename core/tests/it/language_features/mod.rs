//! What the text editor asks of the core. Each case is data, in the `.txt` file of its test.

mod completion;
mod damage;
mod fixture;
mod navigation;
mod renaming;
