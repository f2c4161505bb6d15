use crate::spectrum::*;
pub(crate) fn keep_readings(original: &Spectrum, _: &Spectrum, to: &mut Spectrum) {
    let kinds = crate::rank::auto::statements(&original.program);
    std::sync::Arc::make_mut(&mut to.program).columns.add(column::KIND, kinds);
}
