//! Scrolls a list to one of its items.

use web_sys::Element;

/// Scrolls as little as it takes, and never the page around an element.
pub fn scroll_into_view(item: &Element) {
    let lists = std::iter::successors(item.parent_element(), |it| it.parent_element());
    for list in lists.take_while(|it| it.tag_name() != "HTML") {
        let (item, window) = (item.get_bounding_client_rect(), list.get_bounding_client_rect());
        let way = |past_end: f64, from_start: f64| past_end.max(0.0).min(from_start);
        // A list that scrolls downward is never moved sideways.
        if list.scroll_height() > list.client_height() {
            list.scroll_by_with_x_and_y(
                0.0,
                way(item.bottom() - window.bottom(), item.top() - window.top()),
            );
        } else if list.scroll_width() > list.client_width() {
            list.scroll_by_with_x_and_y(
                way(item.right() - window.right(), item.left() - window.left()),
                0.0,
            );
        }
    }
}
