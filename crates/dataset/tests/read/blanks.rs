//! How the blank is written.

use crate::support::assert_reads;

#[test]
fn the_blank_has_many_spellings() {
    for blank in ["0", "x", "X", "_", "-", ".", "*", "b", "9", "E", "?", "#"] {
        let (spaced, joined) = (format!("2 3 4 1 5 {blank} 7 6 8"), format!("23415{blank}768"));
        let first = format!("{blank}13425786\n{blank} 1 3 4 2 5 7 8 6");
        let grid = format!("{blank} 1 3\n4 2 5\n7 8 6");
        let rows = format!("{blank}13\n425\n786");
        assert_reads(&[
            (&spaced, "A"),
            (&joined, "A"),
            (&first, "B B"),
            (&grid, "B"),
            (&rows, "B"),
        ]);
    }
    assert_reads(&[
        (",1,3,4,2,5,7,8,6\n$,A", "B A"),
        ("1,2,3,4,5,6,7,8,\n$,A\n$,B", "3x3[1 2 3 4 5 6 7 8 0] A B"),
        ("2,3,4,1,5,9,7,6,8,\n9,1,3,4,2,5,7,8,6,", "A B"),
        ("123456789ABCDE0F", "4x4[1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15]"),
        ("$A\n9 1 3 4 2 5 7 8 6", "A B ! line 2: this board has no blank"),
        ("$_A\n13425786", "A B ! line 2: 8 digits"),
    ]);
}

#[test]
fn a_space_or_a_hash_is_the_blank_where_nothing_else_is() {
    assert_reads(&[
        ("23415 768\n 13425786\n7245 6831", "A B C ! line 1: read a space as the blank"),
        ("id,board\np,7245 6831", "p=C ! line 2: read a space as the blank"),
        ("flags: size=2x4\n1365 2478", "2x4[1 3 6 5 2 4 7 0]"),
        ("1 2 3\n4 5 6\n# 7 8", "3x3[1 2 3 4 5 6 0 7 8]"),
        ("# 1 3\n$A", "A"),
        ("# 12\n# 9 1 3 4 2 5 7 8 6\n2 3 4 1 5 9 7 6 8", "A"),
        ("\"23415 768\"\n\"12345678 \"", "A 3x3[1 2 3 4 5 6 7 8 0] ! read a space as the blank"),
        (r#"["23415 768", " 13425786"]"#, "A B ! read a space as the blank"),
        (r#"["23415#768"]"#, "A"),
        ("# size: 2x4\n1365 2478", "2x4[1 3 6 5 2 4 7 0] ! line 2: the highest number is read"),
        ("# 1 2 3\n2 3 4\n1 5 9\n7 6 8", "A ! line 1:"),
    ]);
}

#[test]
fn a_zero_or_a_dash_outside_the_boards_is_not_their_blank() {
    let warning = "! read a space as the blank";
    assert_reads(&[
        ("id,board\n0,7245 6831", &format!("0=C {warning}")),
        ("Week 3 - boards\n7245 6831", &format!("C {warning}")),
        ("7245 6831\n---\n23415 768", &format!("C A {warning}")),
        ("Puzzle 0\n1 2 3\n4 5 6\n# 7 8", "3x3[1 2 3 4 5 6 0 7 8]"),
        ("0: 2 3 4 1 5 # 7 6 8\n1: 7 2 4 5 # 6 8 3 1", "0=A 1=C"),
        ("Tel. 1234 5678\n$A", "A"),
    ]);
    let damaged = crate::support::read("# 1 3\n2 3 4 1 5 0 7 3 8").unwrap_err().to_string();
    assert!(damaged.starts_with("f, line 2: tile 3 appears twice"), "{damaged}");
}

#[test]
fn a_space_is_the_blank_in_a_grid_of_single_characters() {
    assert_reads(&[
        ("234\n15 \n768\n\n724\n5 6\n831", "A C ! line 1: read a space as the blank"),
        (" 13  \n425 \n786\n", "B ! read a space as the blank"),
    ]);
}
