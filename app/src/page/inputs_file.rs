//! Reads the file of input values that the user has picked.

use gloo_file::File;
use gloo_file::futures::read_as_bytes;
use toscope_base::limits::FILE_BYTES;

use super::project_store::ProjectStore;
use crate::project::size_label;
use crate::protocol::TextFile;

/// The error is a message for the user.
pub async fn read(store: ProjectStore, file: File) -> Result<TextFile, String> {
    let name = file.name();
    if file.size() > FILE_BYTES as u64 {
        return Err(format!("`{name}` is over the limit of {}.", size_label(FILE_BYTES as f64)));
    }
    let bytes = read_as_bytes(&file).await.map_err(|_| format!("`{name}` could not be read."))?;
    let text = store.decode_text(&name, bytes).await?;
    Ok(TextFile { name, text })
}
