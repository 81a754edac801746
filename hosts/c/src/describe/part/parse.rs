//! From a host's description of a part to the engine's.

use std::mem::take;

use beltwork::{Kind, Part, PowerGroup, Processor, Setting, Station};

use super::fields::{BwDropLane, BwExit, BwHalf, BwPart, BwPartType, KEYWORDS};
use crate::boundary::{Code, Failure, Outcome, read};
use crate::describe::machine::{BuiltIn, with_machine};
use crate::describe::space::parse_curve;
use crate::describe::values::narrow;
use crate::describe::{BwDirection, BwHas, BwJoin, BwLane, With, take_given, take_list};

impl BwPart {
    /// # Safety
    /// `from` is null or points to a part, whose own pointers are null or as their counts say.
    pub(crate) unsafe fn parse(from: *const Self) -> Outcome<Part> {
        // SAFETY: as the caller promises.
        let mut it = unsafe { read(from, "part") }?;
        // SAFETY: as the caller promises.
        let (mut part, mut outcome) = (unsafe { it.blank() }?, Ok(()));
        part.visit_settings(|name, setting| {
            if outcome.is_ok() {
                // SAFETY: as the caller promises.
                outcome = unsafe { it.take_setting(name, setting) };
            }
        });
        outcome.and_then(|()| it.finish()).map(|()| part)
    }

    /// A part of its type, with its machine if it has one.
    ///
    /// # Safety
    /// As for [`Self::parse`].
    unsafe fn blank(&mut self) -> Outcome<Part> {
        if ![BwPartType::PROCESSOR, BwPartType::STATION].contains(&self.r#type) {
            let keyword = KEYWORDS.iter().find(|it| it.0 == self.r#type).map(|it| it.1);
            let blank = Part::BLANKS.iter().find(|it| Some(it.0) == keyword);
            return blank.map(|it| it.1()).ok_or_else(|| Failure::unknown("type", self.r#type));
        }
        // SAFETY: as the caller promises.
        let machine = unsafe { read(take(&mut self.machine), "machine")?.parse() }?;
        if self.r#type == BwPartType::PROCESSOR {
            return Ok(with_machine!(machine, |it| Processor::new(None, it)).into());
        }
        let station =
            with_machine!(machine, |it| Station::sized(self.width.max(1), self.height.max(1), it));
        Ok(station.with(take(&mut self.facing).value("facing")?, Station::facing).into())
    }

    /// Moves a setting from its field into the part.
    ///
    /// # Safety
    /// As for [`Self::parse`].
    unsafe fn take_setting(&mut self, name: &str, setting: Setting) -> Outcome {
        match setting {
            Setting::Flag(it) => match take(self.whole(name)) {
                flag @ (0 | 1) => *it = flag == 1,
                _ => return Err(Failure::invalid(name, "must be 0 or 1")),
            },
            Setting::Offset(it) => *it = take_given(self.offset(name)).map(Into::into),
            Setting::DropLane(it) => *it = BwDropLane(take(self.whole(name))).value(name)?,
            Setting::Number(it) => *it = take_given(self.number(name)).unwrap_or(*it),
            Setting::OptionalNumber(it) => *it = take_given(self.number(name)),
            Setting::Whole(it, _) => *it = take_given(self.whole(name)).unwrap_or(*it),
            Setting::Count(it) => *it = self.has.take(BwHas::COUNT, &mut self.count, name)?,
            Setting::Size { width, height } => {
                (*width, *height) = (take(&mut self.width).max(1), take(&mut self.height).max(1));
            }
            Setting::Direction(it) => *it = BwDirection(take(self.whole(name))).needed(name)?,
            Setting::OptionalDirection(it) => {
                *it = BwDirection(take(self.whole(name))).value(name)?
            }
            Setting::Sides(it) => {
                let bits = take(self.whole(name));
                let sides = (0..u32::BITS).map(|bit| bits & 1 << bit).filter(|&side| side != 0);
                *it = sides.map(|side| BwDirection(side).needed(name)).collect::<Outcome<_>>()?;
            }
            Setting::Half(it) => *it = BwHalf(take(self.whole(name))).value(name)?,
            Setting::Lane(it) => *it = BwLane(take(self.whole(name))).value(name)?,
            Setting::Join(it) => *it = BwJoin(take(self.whole(name))).value(name)?,
            Setting::Power(it) => {
                *it = self.has.take(BwHas::POWER, &mut self.power, name)?.map(PowerGroup);
            }
            Setting::Kind(it) => *it = self.has.take(BwHas::ONLY, &mut self.only, name)?.map(Kind),
            Setting::Tag(it) => it.0 = narrow(take(&mut self.tag), name)?,
            Setting::Backlog(it) => {
                *it = self.has.take(BwHas::INDEPENDENT_EXITS, &mut self.independent_exits, name)?;
            }
            // SAFETY: as the caller promises.
            lists => return unsafe { self.take_list_setting(name, lists) },
        }
        Ok(())
    }

    /// # Safety
    /// As for [`Self::parse`].
    unsafe fn take_list_setting(&mut self, name: &str, setting: Setting) -> Outcome {
        // SAFETY: each call here follows a pointer of the part's, for which the caller vouches.
        unsafe {
            match setting {
                Setting::Items(it) => {
                    let items = take_list(&mut self.items, &mut self.item_count, "items")?;
                    it.extend(items.iter().map(|&item| beltwork::Item::from(item)));
                }
                Setting::Kinds(it) => {
                    let kinds = take_list(&mut self.except, &mut self.except_count, "except")?;
                    *it = kinds.iter().copied().map(Kind).collect();
                }
                Setting::OptionalKinds(it) => {
                    let kinds = take_list(&mut self.any_of, &mut self.any_of_count, "any_of")?;
                    let given = self.has.take(BwHas::ANY_OF, &mut kinds.len(), "any_of")?;
                    *it = given.map(|_| kinds.iter().copied().map(Kind).collect());
                }
                Setting::Stock(it) => {
                    for stack in take_list(&mut self.stock, &mut self.stock_count, "stock")? {
                        it.push(stack.parse("stock")?);
                    }
                }
                Setting::Exits(it) => {
                    for exit in take_list(&mut self.exits, &mut self.exit_count, "exits")? {
                        it.push(exit.parse()?);
                    }
                }
                Setting::Inputs(it) => {
                    let inputs = take_list(&mut self.inputs, &mut self.input_count, name)?;
                    let given = self.has.take(BwHas::INPUTS, &mut inputs.len(), name)?;
                    *it = given.map(|_| inputs.iter().map(BwExit::parse).collect()).transpose()?;
                }
                Setting::Order(it) => {
                    let (first, count) = self.order(name);
                    for side in take_list(first, count, name)? {
                        it.push(side.needed(name)?);
                    }
                }
                Setting::SideRoutes(it) => {
                    for route in take_list(&mut self.routes, &mut self.route_count, name)? {
                        it.push((BwDirection(route.output).needed("output")?, route.parse()?));
                    }
                }
                Setting::HalfRoutes(it) => {
                    for route in take_list(&mut self.routes, &mut self.route_count, name)? {
                        it.push((BwHalf(route.output).needed("output")?, route.parse()?));
                    }
                }
                Setting::SideFilter(it) => {
                    for bound in take_list(&mut self.filters, &mut self.filter_count, "filters")? {
                        it.insert(Kind(bound.kind), BwDirection(bound.output).needed("output")?);
                    }
                }
                Setting::HalfFilter(it) => {
                    for bound in take_list(&mut self.filters, &mut self.filter_count, "filters")? {
                        it.insert(Kind(bound.kind), BwHalf(bound.output).needed("output")?);
                    }
                }
                Setting::Path(it) => {
                    let points = take_list(&mut self.points, &mut self.point_count, "points")?;
                    *it = (!points.is_empty())
                        .then(|| parse_curve(points, take(&mut self.is_spline)))
                        .transpose()?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
