//! Scrolls a list to one of its items.

use web_sys::Element;

/// Scrolls as little as it takes, and never the page around an element.
pub fn into_sight(item: &Element) {
    let lists = std::iter::successors(item.parent_element(), |it| it.parent_element());
    for list in
        lists.filter(|it| it.scroll_height() > it.client_height() && it.tag_name() != "HTML")
    {
        let (item, window) = (item.get_bounding_client_rect(), list.get_bounding_client_rect());
        let by = (item.bottom() - window.bottom()).max(0.0).min(item.top() - window.top());
        list.scroll_by_with_x_and_y(0.0, by);
    }
}
