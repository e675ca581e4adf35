//! Goals that a file states or hints at.

use crate::support::assert_reads;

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
