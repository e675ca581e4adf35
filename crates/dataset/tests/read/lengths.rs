//! Labels and stated lengths in plain text.

use crate::support::assert_reads;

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
