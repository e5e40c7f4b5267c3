use super::*;
use crate::ir::BinaryOp::{Add, And, Div, Mul, Or, Rem, Shl, Shr, Sub, Xor};
use crate::passes::exact::transfer::{evaluate, of_exact, of_machine};

fn edges() -> Vec<i128> {
    let powers = [0, 1, 3, 32, 60, 61, 63, 64, 100].map(|power| 1i128 << power);
    let near = powers.into_iter().chain([FIRST_HANDLE]).flat_map(|edge| [edge - 1, edge]);
    near.flat_map(|number| [number, -number]).collect()
}

/// Intervals that hold a number.
fn around(number: i128) -> [Interval; 5] {
    let point = Interval::point(number);
    let [below, above] = [Interval::at_most(number), Interval::at_least(number)];
    [point, below, above, point.join(Interval::point(0)), point.join(Interval::point(-7))]
}

fn each_case(mut check: impl FnMut(crate::ir::BinaryOp, [i128; 2], [Interval; 2])) {
    for op in [Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr] {
        for (a, b) in edges().into_iter().flat_map(|a| edges().into_iter().map(move |b| (a, b))) {
            for (left, right) in around(a).into_iter().flat_map(|left| around(b).map(|right| (left, right))) {
                check(op, [a, b], [left, right]);
            }
        }
    }
}

#[test]
fn an_exact_result_lies_in_its_interval() {
    each_case(|op, [a, b], [left, right]| {
        let found = of_exact(op, left, right);
        let holds = evaluate(op, a, b).is_none_or(|result| Interval::point(result).is_within(found));
        assert!(holds, "{a} {op:?} {b}: {left:?}, {right:?} give {found:?}");
    });
}

#[test]
fn a_wrapped_result_lies_in_its_interval() {
    each_case(|op, numbers, [left, right]| {
        let [Ok(a), Ok(b)] = numbers.map(i64::try_from) else { return };
        let count = u32::try_from(b).ok().filter(|&count| count < 64);
        for signed in [true, false] {
            let (x, y) = (a as u64, b as u64);
            let result = match (op, signed) {
                (Div, true) => a.checked_div(b),
                (Rem, true) => a.checked_rem(b),
                (Div, false) => x.checked_div(y).map(|bits| bits as i64),
                (Rem, false) => x.checked_rem(y).map(|bits| bits as i64),
                (Shl, _) => count.map(|count| a << count),
                (Shr, true) => count.map(|count| a >> count),
                (Shr, false) => count.map(|count| (x >> count) as i64),
                _ => evaluate(op, a.into(), b.into()).map(|number| number as i64),
            };
            let found = of_machine(op, signed, left, right);
            let holds = result.is_none_or(|result| Interval::point(result.into()).is_within(found));
            assert!(holds, "{a} {op:?} {b}: {left:?}, {right:?} give {found:?}");
        }
    });
}

#[test]
fn only_short_steps_keep_a_counter_small() {
    let after_loop = |step| {
        let next = |range: &Interval| Some(range.widened(range.sum(Interval::point(step))));
        std::iter::successors(Some(Interval::point(0)), next).nth(10).unwrap()
    };
    assert!(after_loop(1).is_small() && after_loop(-LONGEST_STEP).is_small());
    assert!(!after_loop(LONGEST_STEP + 1).is_small());
}
