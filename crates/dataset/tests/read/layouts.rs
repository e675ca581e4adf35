//! Plain text: lines and grids.

use crate::support::assert_reads;

#[test]
fn tiles_may_be_separated_by_anything_or_nothing() {
    let forms = [
        "$A",
        "$,A",
        "$_A",
        "2\t3\t4\t1\t5\t0\t7\t6\t8",
        "2;3;4;1;5;0;7;6;8;",
        "2, 3, 4, 1, 5, 0, 7, 6, 8",
        "234/150/768",
        "234 15b 768",
        "2 3 4 | 1 5 0 | 7 6 8",
        "|2|3|4|1|5| |7|6|8|",
        "[2 3 4; 1 5 0; 7 6 8]",
        "((2, 3, 4), (1, 5, None), (7, 6, 8))",
        "{{2,3,4},{1,5,0},{7,6,8}};",
        "['2','3','4','1','5',' ','7','6','8']",
        "02 03 04 01 05 00 07 06 08",
        "020304010500070608",
        "2-3-4-1-5-0-7-6-8",
        "<2 3 4 1 5 -1 7 6 8>",
        "\"$_A\"",
        "2.0,3.0,4.0,1.0,5.0,0.0,7.0,6.0,8.0",
        "[2. 3. 4. 1. 5. 0. 7. 6. 8.]",
        "２，３，４，１，５，０，７，６，８",
        "2\u{a0}3\u{a0}4\u{a0}1\u{a0}5\u{a0}0\u{a0}7\u{a0}6\u{a0}8",
        "2,3,4,1,5,,7,6,8",
        "2\t3\t4\t1\t5\t\t7\t6\t8",
        "2 & 3 & 4 \\\\ 1 & 5 & 0 \\\\ 7 & 6 & 8",
        "\u{1b}[1;32m$A\u{1b}[0m",
        "2 3 4, 1 5 0, 7 6 8",
        "2, 3 4,1 5 0, 7 6 8",
    ];
    assert_reads(&forms.map(|form| (form, "A")));
}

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
fn a_label_may_come_before_and_a_length_after() {
    assert_reads(&[
        ("easy $B\nvery hard: $C", "easy=B very hard=C"),
        ("7 $A\n3 $B\n1 $C", "7=A 3=B 1=C"),
        ("a $A\nb $B\nc $C", "a=A b=B c=C"),
        ("Case #1: $A\nCase #2: $B", "Case #1=A Case #2=B"),
        ("1. $A\n2) $B\n(3) $C", "A B C"),
        ("- $A\n- $B", "A B"),
        ("easy $B\nhard 2 $C", "easy=B hard 2=C"),
        ("$A 19\n$B 4\n$C 20", "A:19 B:4 C:20"),
        ("1 $A 19 0.25 1043\n2 $B 4 0.01 12", "A:19 B:4"),
        ("p1,$,A,19\np2,$,B,4\n7,$,C,", "p1=A:19 p2=B:4 7=C"),
        ("5 $,A  19 2031102635\n6 $,B 4 211884984525", "5=A:19 6=B:4"),
        ("12 $_A 19\n13 $_B 4", "12=A:19 13=B:4"),
        ("$A (19 moves)\n$B depth=4\n$C # 20 moves", "A:19 B:4 C:20"),
        ("$A -> ullddrurdllurdruldr\n$B # the 2nd", "A B"),
        ("no board h0 length\n1 $A 9 19\n2 $B 4 4", "A:19 B:4"),
        ("\"one, two\",\"$,A\",19", "one, two=A:19"),
        ("Board($,A)\nBoard($,B)", "A B"),
        ("p $A\nq $B\np $C", "p=A q=B p (3)=C ! line 3: an earlier board is labelled `p`"),
        ("flags: column=2\n8 $A", "8=A"),
        ("flags: column=1\n8 2 3 4 1 5 0 7 6 8", "3x3[8 2 3 4 1 5 0 7 6]:8"),
        ("$A 19\n$B 4\n$C", "A:19 B:4 C ! line 3: this board has no number after it"),
    ]);
}

#[test]
fn counts_sizes_and_prose_are_not_boards() {
    assert_reads(&[
        ("2\n$A\n$B", "A B"),
        ("3\n$A", "A"),
        ("3 3\n$A\n$B\n0", "A B"),
        ("5\n$A\n$B", "A B ! line 1: the count is 5 but the file holds 2 boards"),
        ("Week 3, due 2024-03-01 at 10:30\n01/03/2024\nRoom 1032\n\n$A\n$B", "A B"),
        ("Exported 20240301\n$_A\n$_B", "A B"),
        (
            "123456789ABCDE0F\nExported 20240301",
            "4x4[1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15] ! line 2: skipped",
        ),
        ("```text\n$A\n```", "A"),
        ("Easy\n$B\n$B\nHard\n$C", "B B C ! line 4: skipped `Hard`"),
        ("first\n$A\nsecond\n$B", "first=A second=B"),
        ("% one\n// two\n# $C\n$A // three", "A"),
        (
            "$A\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
            "A 4x4[1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15]",
        ),
        ("1 2 0 3", "2x2[1 2 0 3]"),
        ("1 2 0 3\n0 2 1 3", "2x2[1 2 0 3] 2x2[0 2 1 3]"),
    ]);
}

#[test]
fn a_length_on_its_own_line_goes_to_its_board() {
    let (b, c) = ("0 1 3\n4 2 5\n7 8 6", "7 2 4\n5 0 6\n8 3 1");
    assert_reads(&[
        (
            &format!("Puzzle 1\n{c}\nOptimal: 22 moves\n\nPuzzle 2\n{b}\nOptimal: 4 moves"),
            "Puzzle 1=C:22 Puzzle 2=B:4",
        ),
        (&format!("P1\n{c}\nOptimal: 22 moves\n\nP2\n{b}"), "P1=C:22 P2=B"),
        (&format!("P1\nlength: 22\n{c}\nP2\nlength: 4\n{b}"), "P1=C:22 P2=B:4"),
        (&format!("P1\n{c}\nP2\nDepth = 4\n{b}"), "P1=C P2=B:4"),
        ("$A\nSolved in 19 moves\n$B\n(4 moves)", "A:19 B:4"),
        ("$A\n19 moves\n$B", "A B ! line 2: ignored this length"),
        ("$A\nMoves: 25\nOptimal: 19", "A:19 ! line 2: ignored this length"),
        ("P1\n$A\nBest known: 19\nP2\n$B", "P1=A P2=B ! line 3: skipped `Best known: 19`"),
        ("Exported for the class on 20250314\nmid: $_A", "mid=A"),
    ]);
}

#[test]
fn a_board_called_solved_is_the_goal_or_gets_a_warning() {
    assert_reads(&[
        ("solved = [0,1,2,3,4,5,6,7,8]\npuzzle = [$,C]", "C>first"),
        ("puzzle = [$,C]\nSOLVED_STATE = (0,1,2,3,4,5,6,7,8)", "C>first"),
        (
            "solved = [[0,1,2],\n[3,4,5],\n[6,7,8]]\nstart = [[7,2,4],\n[5,0,6],\n[8,3,1]]",
            "C>first",
        ),
        ("solved 123456780\neasy $_B", "solved=3x3[1 2 3 4 5 6 7 8 0] easy=B"),
        ("solved $A\neasy $B", "solved=A easy=B ! line 1: `solved` is read as a board"),
        ("board,solved\n$A,true", "A"),
    ]);
}

#[test]
fn a_rectangle_gets_its_shape_from_rows_a_header_or_a_flag() {
    let (wide, tall) = ("2x3[3 2 4 1 5 0]", "3x2[3 2 4 1 5 0]");
    assert_reads(&[
        ("3 2 4/1 5 0", wide),
        ("[[3,2],[4,1],[5,0]]", tall),
        ("3 2\n4 1\n5 0", tall),
        ("3 2\n3 2\n4 1\n5 0", tall),
        ("3 2\n3 2 4\n1 5 0", wide),
        ("2 3\n3 2 4 1 5 0", wide),
        ("2x3\n324150", wide),
        ("# size: 3x2\n3 2 4 1 5 0", tall),
        ("flags: size=3x2\n1 3 2 4 1 5 0", tall),
        ("flags: size=2x3 column-major\n3 1 2 5 4 0", wide),
        ("flags: column-major\n3 1\n2 5\n4 0", wide),
        ("flags: goal=1,2,3/4,5,0\n3 2 4 1 5 0", wide),
        ("flags: goal=1,2,3,4,5,0\n3 2\n4 1\n5 0", tall),
        ("flags: size=3x2\n3 2 4\n1 5 0", "3x2[3 2 4 1 5 0] ! laid out as 2x3"),
        ("2 2\n1 2\n0 3", "2x2[1 2 0 3]"),
        ("3 2\n3 2\n4 1\n5 0\n3 2\n3 2\n4 1\n5 0", "3x2[3 2 4 1 5 0] 3x2[3 2 4 1 5 0]"),
        ("3 2\n1 0\n3 2\n0 1", "2x2[3 2 1 0] 2x2[3 2 0 1]"),
        ("3 2 4\n1 5 0\n3 2 4\n1 5 0", "2x3[3 2 4 1 5 0] 2x3[3 2 4 1 5 0]"),
    ]);
}

#[test]
fn grids_may_be_bare_boxed_or_bracketed() {
    let forms = [
        "0 1 3\n4 2 5\n7 8 6",
        "  1 3\n4 2 5\n7 8 6",
        ",1,3\n4,2,5\n7,8,6",
        "\t1\t3\t\n4\t2\t5\t\n7\t8\t6\t",
        "\t0\t1\t3\n\t4\t2\t5\n\t7\t8\t6",
        "0 1 3\n\n4 2 5\n\n7 8 6",
        "013\n425\n786",
        "[[0 1 3]\n [4 2 5]\n [7 8 6]]",
        "[0, 1, 3]\n[4, 2, 5]\n[7, 8, 6]",
        "start = np.array([[0, 1, 3],\n  [4, 2, 5],\n  [7, 8, 6]])",
        "┌─┬─┬─┐\n│ │1│3│\n├─┼─┼─┤\n│4│2│5│\n├─┼─┼─┤\n│7│8│6│\n└─┴─┴─┘",
        "  | 1 | 3\n--+---+--\n4 | 2 | 5\n--+---+--\n7 | 8 | 6",
        "[ ][1][3]\n[4][2][5]\n[7][8][6]",
        "3 3\n0 1 3\n# middle\n4 2 5\n7 8 6",
        "8\n0 1 3\n4 2 5\n7 8 6\n-1",
        "3 x 3\n0 1 3\n4 2 5\n7 8 6",
        "0\n1\n3\n4\n2\n5\n7\n8\n6",
        "3\n0\n1\n3\n4\n2\n5\n7\n8\n6",
        "flags: size=3x3\n0 1 3 4 2\n5 7 8 6",
        "3 1\n0 1 3\n4 2 5\n7 8 6",
    ];
    assert_reads(&forms.map(|form| (form, "B")));
    assert_reads(&[
        ("2 3 4\n1 5  \n7 6 8\n7 2 4\n5   6\n8 3 1", "A C"),
        ("3\n2 3 4\n1 5 0\n7 6 8\n2\n1 2\n0 3", "A 2x2[1 2 0 3]"),
        ("Puzzle 1:\n2 3 4\n1 5 0\n7 6 8\nPuzzle 2:\n0 1 3\n4 2 5\n7 8 6", "Puzzle 1=A Puzzle 2=B"),
        ("12\n2 3 4\n1 5 0\n7 6 8\n55\n0 1 3\n4 2 5\n7 8 6", "12=A 55=B"),
        ("2\n234\n15x\n768\n\nx13\n425\n786", "A B"),
        ("1 2 3\n4 5 0\n7 8 6", "3x3[1 2 3 4 5 0 7 8 6]"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 16 15", "4x4[1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15]"),
        ("$A\n0 1 3\n4 2 5\n7 8 6", "A B"),
    ]);
}

#[test]
fn several_boards_may_share_a_line() {
    assert_reads(&[
        ("boards = [($,A), ($,B), ($,C)]", "A B C"),
        ("boards = [($,A),\n  ($,B)]", "A B"),
        ("tests = ['$_A', '$_B', '$_C']", "A B C"),
        ("flags: layout=lines\n$A; $B", "A B"),
        ("{'easy': [$,B],\n 'hard': [$,C]}", "easy=B hard=C"),
    ]);
}

#[test]
fn a_file_may_state_its_goal() {
    let snail = "1 2 3\n8 0 4\n7 6 5";
    assert_reads(&[
        ("# goal: first\n$A", "A>first"),
        ("# Goal state = [0,1,2,3,4,5,6,7,8]\n$A", "A>first"),
        ("# size 3x3, goal snail\n$A", "A>snail"),
        ("# goal: first (0 1 2 …)\n$A", "A>first"),
        ("$A\n$B\n# goal: first", "A>first B>first"),
        ("# goal: first\n$A\n# goal: last\n$B", "A>first B"),
        ("The goal is 0 1 2 3 4 5 6 7 8\n$A", "A>first"),
        ("Goal: 123804765\nEasy: $_B\nHard: $_C", "Easy=B>snail Hard=C>snail"),
        ("start = [$,A]\ngoal = [0,1,2,3,4,5,6,7,8]", "A>first"),
        (
            "start: $A\ngoal: 0 1 2 3 4 5 6 7 8\nstart: $B\ngoal: 1 2 3 8 0 4 7 6 5",
            "A>first B>snail",
        ),
        (&format!("Initial state:\n2 3 4\n1 5 0\n7 6 8\nGoal state:\n{snail}"), "A>snail"),
        (&format!("# goal\n{snail}\n# start\n2 3 4\n1 5 0\n7 6 8"), "A>snail"),
        ("start = [[2,3,4],\n[1,5,0],\n[7,6,8]]\ngoal = [[1,2,3],\n[8,0,4],\n[7,6,5]]", "A>snail"),
        ("Goal: 0 1 2 3 4 5 6 7 8\n2 3 4\n1 5 0\n7 6 8", "A>first"),
        ("$A -> 0 1 2 3 4 5 6 7 8", "A>first"),
        ("Start: $A\nEnd: 0 1 2 3 4 5 6 7 8", "A>first"),
        ("$A\nEND\n$B\nEND", "A B"),
        ("start,end\n$A,0 1 2 3 4 5 6 7 8", "A>first"),
        ("flags: layout=pairs\n$_A 012345678 21\n$_B 123804765 7", "A>first:21 B>snail:7"),
        (&format!("flags: layout=pairs\n2 3 4\n1 5 0\n7 6 8\n\n{snail}"), "A>snail"),
        (
            "flags: goal=snail\n# goal: first\n$A 19",
            "A>snail ! --goal overrules the file's own goal, first",
        ),
        ("flags: goal=first\n# goal: first\n$A 19", "A>first:19"),
    ]);
}

#[test]
fn what_may_be_a_goal_is_never_passed_over_in_silence() {
    assert_reads(&[
        ("$A\n0 1 2 3 4 5 6 7 8", "A 3x3[0 1 2 3 4 5 6 7 8] ! --layout pairs"),
        ("$A\n$C\n$B\n$C", "A C B C ! --layout pairs"),
        ("# all of these use the goal 0 1 2 3 4 5 6 7 8\n$A", "A ! line 1: this speaks of a goal"),
        ("$A\n# goal: first\n$B", "A B>first ! line 1: no goal is stated for 1 board"),
        ("# The goal of this exercise is speed\n$A", "A"),
        ("start,wanted\n$A,$B", "A ! the boards in column 2 are ignored"),
        (r#"{"start": [$,A], "wanted": [$,B]}"#, "A ! `wanted` is read neither"),
        (r#"{"p": [$,A], "q": [1,2,3,4]}"#, "p=A ! `q` is read neither"),
        (
            "281463075\n134862705",
            "3x3[2 8 1 4 6 3 0 7 5] 3x3[1 3 4 8 6 2 7 0 5] ! neither board can reach the goal last, but both can with --goal snail",
        ),
        (
            "0,1,2,3,4,5,6,7,8\n$,A\n$,B",
            "3x3[0 1 2 3 4 5 6 7 8] A B ! line 1: read as a board, though it may number the columns",
        ),
    ]);
}

#[test]
fn tile_positions_are_read_under_their_header_or_by_flag() {
    assert_reads(&[
        ("flags: layout=positions\n5 3 0 1 2 4 7 6 8", "A"),
        ("flags: layout=positions\n6 4 1 2 3 5 8 7 9", "A"),
        (
            "3 3\nstarting positions for each tile:\n5 3 0 1 2 4 7 6 8\ngoal positions:\n8 0 1 2 3 4 5 6 7",
            "A",
        ),
        ("flags: layout=lines\nTile positions:\n$A", "A"),
    ]);
}

#[test]
fn the_header_of_tile_positions_is_width_then_height() {
    let burns = |header: &str, start: &str, goal: &str| {
        let [start, goal] = [start, goal].map(|numbers| numbers.replace(' ', "\n"));
        format!("{header}\nstarting positions for each tile:\n{start}\ngoal positions:\n{goal}")
    };
    let (wide, rising) = (burns("3 2", "1 3 5 2 0 4", "0 1 2 3 4 5"), "0 1 2 3 4 5 6 7 8");
    let tiles = burns("3 3", "1 2 5 3 4 0 6 7 8", rising);
    assert_reads(&[
        (&wide, "2x3[4 0 3 1 5 2]>first"),
        (&format!("flags: layout=positions\n{wide}"), "2x3[4 0 3 1 5 2]>first"),
        (&tiles, "3x3[5 0 1 3 4 2 6 7 8]>first ! much nearer its goal as the tile in each cell"),
        (&format!("flags: layout=grids\n{tiles}"), "3x3[1 2 5 3 4 0 6 7 8]>first"),
        (&burns("3 3", "5 0 1 3 4 2 6 7 8", rising), "3x3[1 2 5 3 4 0 6 7 8]>first"),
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
fn a_few_numbers_above_the_boards_are_skipped_with_a_warning() {
    let grid = "2 3 4\n1 5 0\n7 6 8";
    assert_reads(&[
        (&format!("3 3 5\n{grid}"), "A ! line 1: skipped `3 3 5`"),
        (&format!("1.4\n\n{grid}"), "A ! line 1: skipped `1.4`"),
        (&format!("3 3 5\nStart:\n{grid}"), "A ! line 1: skipped `3 3 5`"),
        ("3 3 5\n$A\n$B", "A B ! line 1: skipped `3 3 5`"),
        ("2-3-4\n1-5-0\n7-6-8", "A"),
        ("Due 01-03-24\n2-3-4/1-5-x/7-6-8", "A"),
    ]);
}

#[test]
fn grids_may_stand_side_by_side() {
    let two = "2 3 4   1 2 3\n1 5 0   8 0 4\n7 6 8   7 6 5";
    assert_reads(&[
        (&format!("Start   Goal\n{two}\n\n{two}"), "A>snail A>snail"),
        ("Goal:   Start:\n0 1 2   2 3 4\n3 4 5   1 5 0\n6 7 8   7 6 8", "A>first"),
        (&two.replace("0   8", "0 -> 8"), "A>snail"),
        (&format!("flags: layout=pairs\n{two}"), "A>snail"),
        ("flags: layout=grids\n2,3,4,,,1,3\n1,5,,,4,2,5\n7,6,8,,7,8,6", "A B"),
        ("2 3 4 | 0 1 3 | 7 2 4\n1 5 0 | 4 2 5 | 5 0 6\n7 6 8 | 7 8 6 | 8 3 1", "A B C"),
        ("start goal\n$_A 012345678", "A>first"),
    ]);
}

#[test]
fn a_length_is_known_by_its_word_unless_another_names_something_else() {
    assert_reads(&[
        ("state,optimal_sol_len\n$A,21", "A:21"),
        ("Start,Moves Required\n$A,21", "A:21"),
        ("board,search depth,optimal\n$A,30,19", "A:19"),
        ("board,max_depth,Manhattan distance,optimal time\n$A,30,9,2", "A"),
        (r#"{"board": [$,A], "sol_len": 19}"#, "A:19"),
        ("# optimal: 21\n$A\n# optimal: 4\n$B", "A:21 B:4"),
        ("2 3 4\n1 5 0\n7 6 8\n// best solution is 19 moves", "A:19"),
        ("$A # optimal solution length: 19", "A:19"),
        ("Hard (19 moves)\n$A\nEasy (4 moves)\n$B", "Hard (19 moves)=A:19 Easy (4 moves)=B:4"),
        ("# 15 puzzle, optimal\n# shuffled for 50 moves\n$A # 3 moves from the last one", "A"),
    ]);
}

#[test]
fn boards_that_suit_another_goal_get_a_hint() {
    let (near, spelt) = ("1 4 2 3 0 5 6 7 8", "3x3[1 4 2 3 0 5 6 7 8]");
    assert_reads(&[
        (&format!("{near}\n$C"), &format!("{spelt} C ! much nearer with --goal first")),
        (&format!("{near}\n$C\n$B"), &format!("{spelt} C B")),
        (&format!("# goal: last\n{near}"), spelt),
        ("$A\n1 2 3 4 0 5 6 7 8", "A 3x3[1 2 3 4 0 5 6 7 8] ! --layout pairs"),
        ("$A\n1 4 7 2 5 8 3 6 0", "A 3x3[1 4 7 2 5 8 3 6 0] ! --layout pairs"),
        ("$A\n1 2 3 4 5 6 0 7 8", "A 3x3[1 2 3 4 5 6 0 7 8]"),
    ]);
}

#[test]
fn a_space_is_the_blank_in_a_grid_of_single_characters() {
    assert_reads(&[
        ("234\n15 \n768\n\n724\n5 6\n831", "A C ! line 1: read a space as the blank"),
        (" 13  \n425 \n786\n", "B ! read a space as the blank"),
    ]);
}

#[test]
fn a_length_is_read_beside_a_boards_number_and_under_short_headings() {
    assert_reads(&[
        ("Puzzle 7 (26 moves)\n7 2 4\n5 0 6\n8 3 1", "C:26"),
        (
            "Puzzle 7: depth 26\n$C\nPuzzle 8: depth 4\n$B",
            "Puzzle 7: depth 26=C:26 Puzzle 8: depth 4=B:4",
        ),
        ("# case 7, optimal 26\n$C", "C:26"),
        ("Puzzle 7 (shuffled 26 moves)\n$C", "C"),
        ("board,answer\n$_C,26", "C:26"),
        ("board,h,h*\n$_C,14,26", "C:26"),
        ("board,expected,optimal\n$_C,1,26", "C:26"),
        ("board,answer\n$_B,rdrd", "B"),
    ]);
    crate::support::assert_refused(&[("$A\n2024 10 5\n$B", "if this line is no board")]);
}
