//! Reads the file of input values that the user has picked.

use gloo_file::File;
use gloo_file::futures::read_as_bytes;
use toscope_base::limits::FILE_BYTES;
use wasm_bindgen_futures::JsFuture;

use super::host::{Host, from_js};
use crate::project::size_label;
use crate::protocol::TextFile;

/// The error is a message for the user.
pub async fn read(host: Host, file: File) -> Result<TextFile, String> {
    let name = file.name();
    if file.size() > FILE_BYTES as u64 {
        return Err(format!("`{name}` is over the limit of {}.", size_label(FILE_BYTES as f64)));
    }
    let bytes = read_as_bytes(&file).await.map_err(|_| format!("`{name}` could not be read."))?;
    // The glue loads the decoder on demand.
    let decoded = JsFuture::from(host.decode_text(&name, bytes)).await;
    let text = decoded.map(from_js).map_err(from_js::<String>)?;
    Ok(TextFile { name, text })
}
