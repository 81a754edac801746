//! Choosing the camera, so that tiles lie on whole pixels.

use beltwork::Rect;
use beltwork_art::{Camera, footprint};
use beltwork_scenarios::AnyScenario;

/// The most pixels to a tile, for a whole world and for a chosen view.
const NATURAL: f64 = 64.0;
const CLOSEST: f64 = 512.0;

pub fn of_view(view: Rect, side: f64) -> Camera {
    camera(view.edges(), side, CLOSEST)
}

/// With a margin, and no thinner than a tenth of its length. An empty world is a patch of ground.
pub fn of_world(scenario: &AnyScenario, side: f64) -> Camera {
    let bounds = match scenario {
        AnyScenario::Grid(it) => it.world().bounds(),
        AnyScenario::Free(it) => footprint(it.world()),
    };
    let [x0, y0, x1, y1] = bounds.map_or([0.0, 0.0, 14.0, 7.0], |it| it.edges());
    let length = (x1 - x0).max(y1 - y0);
    let margin = |extent: f64| ((length / 10.0 - extent) / 2.0).max(length / 50.0).ceil();
    let (across, down) = (margin(x1 - x0), margin(y1 - y0));
    camera([x0 - across, y0 - down, x1 + across, y1 + down], side, NATURAL)
}

fn camera([x0, y0, x1, y1]: [f64; 4], side: f64, closest: f64) -> Camera {
    let extent = [x1 - x0, y1 - y0];
    let fit = side / extent[0].max(extent[1]);
    let scale = if fit >= 1.0 { fit.floor().min(closest) } else { fit };
    Camera {
        origin: [x0, y0].map(|tiles| (tiles * scale).round() / scale),
        scale,
        size: extent.map(|tiles| (tiles * scale).round().max(1.0) as f32),
    }
}
