//! The suite that every solver must pass.

gridbreak_conformance::suite!(gridbreak_deque::Deque::new(), allocation_free);

#[test]
fn plans_allocate_only_themselves() {
    gridbreak_conformance::checks::plans_allocate_only_themselves(
        &mut gridbreak_deque::Deque::new(),
    );
}
