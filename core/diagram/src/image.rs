//! An icon from a package, as a data URL. A browser runs no script of an SVG that it shows as an
//! image, follows none of its links and loads nothing for it (SVG 2, section 2.2.6).

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use imagesize::ImageType;
use serde::{Deserialize, Serialize};
use toscope_base::limits::{IMAGE_BYTES, IMAGE_PIXELS};
use toscope_model::archive::Algorithm;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    /// Follows from the content, so that several pictures can stand in one page.
    pub id: String,
    pub url: String,
}

impl Image {
    /// `None` for what is too large, or no image. The content says what it is, and not the name.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let format = format_of(Some(bytes).filter(|it| it.len() <= IMAGE_BYTES)?)?;
        Some(Self {
            id: format!("dg-image-{}", &Algorithm::Sha256.digest(bytes)[..16]),
            url: format!("data:image/{format};base64,{}", STANDARD.encode(bytes)),
        })
    }

    pub(crate) fn of_data_url(url: &str) -> Option<Self> {
        let (_, data) = url.split_once(";base64,").filter(|_| url.len() <= 2 * IMAGE_BYTES)?;
        Self::of(&STANDARD.decode(data.split_whitespace().collect::<String>()).ok()?)
    }

    /// About that of its file.
    pub(crate) fn size(&self) -> usize {
        self.url.len() / 4 * 3
    }
}

fn format_of(bytes: &[u8]) -> Option<&'static str> {
    let format = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpeg",
        Ok(ImageType::Gif) => "gif",
        Ok(ImageType::Webp) => "webp",
        _ => return is_svg(&String::from_utf8_lossy(bytes)).then_some("svg+xml"),
    };
    let size = imagesize::blob_size(bytes).ok()?;
    (size.width.max(size.height) <= IMAGE_PIXELS).then_some(format)
}

fn is_svg(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('<') && text.contains("<svg")
}
