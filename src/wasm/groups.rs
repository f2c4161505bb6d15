//! Metamorphic groups.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, from_js, to_js};
use crate::views::{GroupDetail, GroupFilter, GroupsOverview, RanBy};
use crate::{Choices, GroupEdit};

#[wasm_bindgen]
impl Session {
    /// Each relation's violation rate, and the variables that have dynamic slices.
    #[wasm_bindgen(js_name = groupsOverview)]
    pub fn groups_overview(&self) -> JsResult<Ts<GroupsOverview>> {
        to_js(&self.analysis.views().groups_overview())
    }

    /// Up to `count` of the groups that pass a filter, from position `start`.
    #[wasm_bindgen(js_name = groupList, unchecked_return_type = "Page<GroupRow>")]
    pub fn group_list(&self, filter: Ts<GroupFilter>, start: u32, count: u32) -> JsResult<JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.analysis.views().group_list(&from_js(&filter)?, start, count))?)
    }

    /// Where a group stands in that list, if it passes the filter.
    #[wasm_bindgen(js_name = groupPosition)]
    pub fn group_position(&self, filter: Ts<GroupFilter>, group: u32) -> JsResult<Option<u32>> {
        Ok(self.analysis.views().group_position(&from_js(&filter)?, group))
    }

    /// A group, and up to `count` of its lines from position `start`.
    #[wasm_bindgen(js_name = groupDetail)]
    pub fn group_detail(
        &self,
        id: u32,
        filter: Ts<RanBy>,
        start: u32,
        count: u32,
    ) -> JsResult<Option<Ts<GroupDetail>>> {
        self.analysis
            .views()
            .group_detail(id, from_js(&filter)?, start, count)
            .as_ref()
            .map(to_js)
            .transpose()
    }

    /// The chance that a test's output is wrong, when `auto` ranks by groups.
    #[wasm_bindgen(js_name = chanceOfWrongOutput)]
    pub fn chance_of_wrong_output(&self, test: u32) -> Option<f64> {
        self.analysis.views().chance_of_wrong_output(test)
    }

    /// Up to `count` names of tests that could be members, with `text` in them.
    #[wasm_bindgen(js_name = possibleMembers)]
    pub fn possible_members(&self, text: &str, count: u32) -> Vec<String> {
        self.analysis.views().possible_members(text, count)
    }

    /// The id of the group with this name.
    #[wasm_bindgen(js_name = findGroup)]
    pub fn find_group(&self, name: &str) -> Option<u32> {
        self.analysis.views().find_group(name)
    }

    /// The choices with one more edit. Throws if it would not count, or if a new group's name is taken.
    #[wasm_bindgen(js_name = choicesWithGroup)]
    pub fn choices_with_group(&self, edit: Ts<GroupEdit>, is_new: bool) -> JsResult<Ts<Choices>> {
        to_js(&self.analysis.views().choices_with_group(from_js(&edit)?, is_new)?)
    }
}
