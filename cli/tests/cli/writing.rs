//! What `edit --in-place` and `render -o` do to the files that they write.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::sandbox::{Run, SHOP, Sandbox, service, types};

const SET_PORT: &str = "edit shop.yaml --in-place set postgres port 1";
/// Each command, and the file that it writes.
const WRITERS: [(&str, &str); 2] =
    [(SET_PORT, "shop.yaml"), ("render shop.yaml -o a.svg", "a.svg")];
const NOBODY: u32 = 65534;
const ACL: &str = "system.posix_acl_access";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.svg", "old");
    sandbox
}

fn leftovers(sandbox: &Sandbox) -> usize {
    let names = fs::read_dir(sandbox.path(".")).unwrap().map(|it| it.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with('.')).count()
}

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

/// As Linux stores an ACL that lets one more user read and write.
fn acl_for(user: u32) -> Vec<u8> {
    let entries = [(1u16, 6u16, !0), (2, 6, user), (4, 4, !0), (16, 6, !0), (32, 0, !0)];
    let entries = entries.map(|(tag, rights, id)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    });
    [vec![2, 0, 0, 0], entries.concat()].concat()
}

fn piped<'a>(command: &'a mut Command, sandbox: &Sandbox) -> &'a mut Command {
    command.current_dir(sandbox.path("."));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

/// Root may write anything, so it has a user without rights run a copy that this user can reach.
fn run_without_privilege(sandbox: &Sandbox, args: &str) -> Run {
    if sandbox.path(".").metadata().unwrap().uid() != 0 {
        return sandbox.run(args);
    }
    let program = sandbox.path("toscope");
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_toscope")).arg(&program).status();
    assert!(copied.unwrap().success());
    let mut command = Command::new(program);
    command.args(args.split(' ')).uid(NOBODY).gid(NOBODY);
    Sandbox::finish(piped(&mut command, sandbox), b"")
}

#[test]
fn edits_at_the_same_time_are_all_kept_whatever_leads_to_the_file() {
    for is_linked in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.write("pack/main.yaml", SHOP);
        sandbox.link("soft.yaml", "pack/main.yaml");
        let mut paths = vec!["pack/main.yaml", "pack", "soft.yaml"];
        if is_linked {
            fs::hard_link(sandbox.path("pack/main.yaml"), sandbox.path("hard.yaml")).unwrap();
            paths.push("hard.yaml");
        }
        let start = |(number, path)| {
            sandbox.command(&format!("edit {path} --in-place add n{number} Compute")).spawn()
        };
        let runs: Vec<_> = paths.iter().cycle().take(12).enumerate().map(start).collect();
        for run in runs {
            let output = run.unwrap().wait_with_output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
        let graph = sandbox.run("graph pack").exits(0).json();
        assert_eq!(graph["nodes"].as_array().unwrap().len(), 4 + 12);
        assert_eq!(fs::read_dir(sandbox.path("pack")).unwrap().count(), 1);
    }
}

#[test]
fn what_an_editor_saves_during_an_edit_is_kept() {
    use std::io::{BufRead, BufReader, Write};

    let (sandbox, server) = (Sandbox::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let text = service(&[&format!("http://{}/types.yaml", server.local_addr().unwrap())]);
    sandbox.write("main.yaml", &text);
    let edit = "edit main.yaml --fetch --in-place rename web site";
    let mut run = sandbox.command(edit).spawn().unwrap();
    // The file has been read by the time that its import is asked for.
    let (mut stream, _) = server.accept().unwrap();
    BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
    sandbox.write("main.yaml", format!("{text}# saved\n"));
    write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{}", types()).unwrap();
    drop(stream);
    assert!(run.wait().unwrap().success());
    assert_eq!(sandbox.read("main.yaml"), text.replace("web:", "site:") + "# saved\n");
}

#[test]
fn a_file_keeps_its_owner_acl_and_extended_attributes_and_is_still_replaced_at_once() {
    for (command, name) in WRITERS {
        let sandbox = sandbox();
        let path = sandbox.path(name);
        // Only root can; for others the owner to keep is their own.
        let _ = chown(&path, Some(NOBODY), Some(NOBODY));
        xattr::set(&path, "user.origin", b"vendor").unwrap();
        xattr::set(&path, ACL, &acl_for(1234)).unwrap();
        let before = path.metadata().unwrap();
        sandbox.run(command).exits(0);

        let after = path.metadata().unwrap();
        assert_eq!(xattr::get(&path, "user.origin").unwrap().unwrap(), b"vendor");
        assert_eq!(xattr::get(&path, ACL).unwrap().unwrap(), acl_for(1234));
        let [was, is] = [&before, &after].map(|it| (it.uid(), it.gid(), it.mode()));
        assert_eq!(was, is);
        assert_ne!(before.ino(), after.ino());
    }
}

#[test]
fn a_file_does_not_gain_the_default_acl_of_its_folder() {
    let sandbox = sandbox();
    xattr::set(sandbox.path("."), "system.posix_acl_default", &acl_for(1234)).unwrap();
    sandbox.run(SET_PORT).exits(0);
    assert_eq!(xattr::get(sandbox.path("shop.yaml"), ACL).unwrap(), None);
}

#[test]
fn hard_links_stay_one_file() {
    for (command, name) in WRITERS {
        let sandbox = sandbox();
        let before = sandbox.read(name);
        fs::hard_link(sandbox.path(name), sandbox.path("other")).unwrap();
        sandbox.run(command).exits(0);
        assert_ne!(sandbox.read("other"), before);
        assert_eq!(sandbox.read("other"), sandbox.read(name));
        assert_eq!(leftovers(&sandbox), 0);
    }
}

#[test]
fn a_file_that_the_user_may_not_write_is_left_alone() {
    for (command, name) in WRITERS {
        let sandbox = sandbox();
        let before = sandbox.read(name);
        set_mode(&sandbox, ".", 0o777);
        // Its group may write it, but neither its owner nor a stranger.
        set_mode(&sandbox, name, 0o464);
        let run = run_without_privilege(&sandbox, command).exits(2);
        assert_eq!(run.stderr, format!("error: cannot replace `{name}`: Permission denied\n"));
        assert_eq!(sandbox.read(name), before);
    }
}

#[test]
fn a_writable_file_keeps_its_owner_even_in_a_folder_that_is_not_writable() {
    for folder_mode in [0o777, 0o555] {
        let sandbox = sandbox();
        let owner = sandbox.path("shop.yaml").metadata().unwrap().uid();
        set_mode(&sandbox, "shop.yaml", 0o666);
        set_mode(&sandbox, ".", folder_mode);
        run_without_privilege(&sandbox, SET_PORT).exits(0);
        set_mode(&sandbox, ".", 0o700);
        assert_eq!(sandbox.read("shop.yaml"), SHOP.replace("5432", "1"));
        assert_eq!(sandbox.path("shop.yaml").metadata().unwrap().uid(), owner);
        assert_eq!(leftovers(&sandbox), 0);
    }
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    for ((command, name), is_linked) in WRITERS.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let sandbox = sandbox();
        let before = sandbox.read(name);
        if is_linked {
            fs::hard_link(sandbox.path(name), sandbox.path("other")).unwrap();
        }
        // No file may reach past 512 bytes, which is after the place of the edit.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -f 1; exec "$0" "$@""#, env!("CARGO_BIN_EXE_toscope")]);
        let command = command.replace("postgres port 1", "vm num_cpus 16 --capability host");
        let run = Sandbox::finish(piped(shell.args(command.split(' ')), &sandbox), b"").exits(2);
        assert_eq!(run.stderr, format!("error: cannot replace `{name}`: File too large\n"));
        assert_eq!((sandbox.read(name), leftovers(&sandbox)), (before, 0));
    }
}

#[test]
fn a_signal_while_writing_leaves_a_whole_file_and_nothing_beside_it() {
    let sandbox = Sandbox::new();
    let text = format!("{SHOP}# {}\n", "x".repeat(500_000));
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        // Tries until the run has been stopped at a moment when its temporary file is there.
        let was_caught = (0..200).any(|_| {
            sandbox.write("shop.yaml", &text);
            let mut run = sandbox.command(SET_PORT).spawn().unwrap();
            let pid = Pid::from_raw(run.id() as i32);
            while leftovers(&sandbox) == 0 {
                if run.try_wait().unwrap().is_some() {
                    return false;
                }
            }
            kill(pid, Signal::SIGSTOP).unwrap();
            let is_writing = leftovers(&sandbox) > 0;
            kill(pid, signal).unwrap();
            kill(pid, Signal::SIGCONT).unwrap();
            let status = run.wait().unwrap();
            assert_eq!(leftovers(&sandbox), 0);
            assert!(sandbox.read("shop.yaml") == text.replace("5432", "1"));
            // Under `nohup` or in the background, a run inherits that it ignores the signal.
            is_writing && (status.signal() == Some(signal as i32) || status.success())
        });
        assert!(was_caught, "{signal}");
    }
}

#[test]
fn a_picture_goes_through_links_and_into_devices() {
    let sandbox = Sandbox::new();
    let svg = sandbox.run("render shop.yaml").stdout;
    sandbox.link("link.svg", "new.svg");
    sandbox.run("render shop.yaml -o link.svg").exits(0);
    assert!(sandbox.path("link.svg").is_symlink() && sandbox.read("new.svg") == svg);
    let mode = |name| sandbox.path(name).metadata().unwrap().mode();
    assert_eq!(mode("new.svg"), mode("shop.yaml"));
    assert_eq!(sandbox.run("render shop.yaml -o /dev/stdout").exits(0).stdout, svg);
    sandbox.link("circle.svg", "circle.svg");
    assert!(sandbox.run("render shop.yaml -o circle.svg").exits(2).stderr.contains("circle"));
}

#[test]
fn a_picture_overwrites_nothing_that_it_is_drawn_from() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/main.yaml", service(&["types/web.yaml"]));
    sandbox.write("pack/types/web.yaml", types());
    sandbox.write("values.yaml", "{}");
    fs::hard_link(sandbox.path("shop.yaml"), sandbox.path("hard.svg")).unwrap();
    for (source, output) in [
        ("shop.yaml", "hard.svg"),
        ("pack/main.yaml", "pack/types/web.yaml"),
        ("pack", "pack/main.yaml"),
        ("shop.yaml --inputs values.yaml", "values.yaml"),
    ] {
        let before = sandbox.read(output);
        sandbox.run(&format!("render {source} -o {output}")).exits(2);
        assert_eq!(sandbox.read(output), before);
    }
}
