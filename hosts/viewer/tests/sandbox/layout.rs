//! Where the panels are, in windows of any size.

use beltwork_viewer::{Area, Control, STATUS_HEIGHT, layout_size};

#[test]
fn a_window_is_laid_out_in_its_own_shape_and_at_its_own_size_unless_it_is_small() {
    assert_eq!(layout_size([1440.0, 810.0]), [1440.0, 810.0]);
    assert_eq!(layout_size([500.0, 400.0]), [1000.0, 800.0]);
    assert_eq!(layout_size([1000.0, 310.0]), [2000.0, 620.0]);
}

#[test]
fn panels_lie_in_the_window_and_apart() {
    for window in [[1440.0, 810.0], [1000.0, 620.0], [640.0, 480.0], [1900.0, 200.0], [0.0, 0.0]] {
        let size = layout_size(window);
        let mut panels =
            vec![Area::KEYS, Area::toolbar(size), Area::cards(size), Area::messages(size)];
        panels
            .extend(Control::all(size).map(|it| it.area).filter(|it| it.end()[1] < STATUS_HEIGHT));
        let whole = Area { corner: [0.0; 2], size };
        for (index, one) in panels.iter().enumerate() {
            assert!(whole.contains(one.corner) && whole.contains(one.end()), "{one:?}, {window:?}");
            assert!(one.contains(one.centre()), "{one:?} is empty in {window:?}");
            for other in &panels[..index] {
                let is_apart = |axis: usize| {
                    one.end()[axis] <= other.corner[axis] || other.end()[axis] <= one.corner[axis]
                };
                assert!(is_apart(0) || is_apart(1), "{one:?} and {other:?} in {window:?}");
            }
        }
    }
}
