use super::{Dialect, IndexColumn, TableShape, TextLayout, sniff};
use crate::Separator::{Bar, Comma, None as Bare, Semicolon, Space, Tab};
use crate::text::line_reader::LineReader;
use crate::{Format, ReadOptions};

#[test]
fn the_first_lines_give_the_dialect() {
    let judge = |format, has_count| TextLayout::Judge { format, has_count };
    let table = |separator, has_header, index| {
        TextLayout::Table(TableShape { separator, has_header, index })
    };
    for (text, titles, layout) in [
        ("3 1\n010", 0, judge(Format::Algospot, false)),
        ("Sample 1\n1\n1 2\n$$", 1, judge(Format::Jailbreak, true)),
        ("1 1\n0", 0, judge(Format::Algospot, false)),
        ("Type A\ntype octile", 1, TextLayout::Map),
        ("NCOLS 3\nNROWS 2", 0, TextLayout::Raster),
        ("Example 1:\nInput: grid = [[0]]", 1, TextLayout::Lists),
        ("[0 1; 1 0]", 0, TextLayout::Lists),
        ("{\"grid\": [[0]]}", 0, TextLayout::Lists),
        ("1 1\n1 0", 0, table(Space, false, None)),
        ("Maze\n0110\n0110", 1, table(Bare, false, None)),
        ("[0, 1]\n[1, 0]", 0, table(Comma, false, None)),
        ("A =\n0\t1\n1\t0", 1, table(Tab, false, None)),
        ("My map\n0 1 1\n1 1 0", 1, table(Space, false, None)),
        ("Floor plan;;\n0;1;1", 1, table(Semicolon, false, None)),
        ("wall,1\n1,1", 0, table(Comma, false, None)),
        ("| a | b |\n|---|---|\n| 0 | 1 |", 0, table(Bar, true, None)),
        ("\"10\",\"20\"\n0,1", 0, table(Comma, true, None)),
        ("0,1,2\n0,1,1", 0, table(Comma, true, None)),
        (",a,b\nup,0,1", 0, table(Comma, true, Some(IndexColumn::UnderCorner))),
        ("   a  b\n7  0  1", 0, table(Space, true, Some(IndexColumn::UnderShortHeader))),
        (",0,1\n0,0,1", 0, table(Comma, true, Some(IndexColumn::UnderCells))),
        ("\"1\" 0 1\n\"2\" 1 0", 0, table(Space, false, Some(IndexColumn::Quoted))),
        ("0,1\n1,1\n2,0", 0, table(Comma, false, Some(IndexColumn::Counting))),
    ] {
        let options = ReadOptions::new();
        let found = sniff(&mut LineReader::new(text.as_bytes(), options.clone()), &options);
        assert_eq!(found.unwrap(), Dialect { titles, layout }, "{text:?}");
    }
}
