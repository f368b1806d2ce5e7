//! The control supplies the right answers of every race, so it has to be right.

gridbreak_conformance::suite!(gridbreak_harness::Textbook);
