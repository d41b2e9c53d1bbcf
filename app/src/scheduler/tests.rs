//! Plays the page's part against a real worker, choosing when each response arrives.

use toscope_base::ItemPath;
use toscope_edit::Intent;
use toscope_model::NewValue;

use super::*;
use crate::protocol::TextFile;
use crate::protocol::queries::diagram::DrawDiagram;
use crate::worker::Worker;

struct Page {
    scheduler: Scheduler<&'static str>,
    worker: Worker,
    text: String,
    sent: Option<Envelope<Request>>,
    log: Vec<String>,
}

impl Page {
    fn new(text: &str) -> Self {
        let (scheduler, worker) = Default::default();
        let mut page = Self { scheduler, worker, text: text.into(), sent: None, log: Vec::new() };
        page.settle();
        page
    }

    fn pump(&mut self) {
        let snapshot = |text: &str, is_whole| {
            let texts = vec![TextFile { name: "a.yaml".into(), text: text.into() }];
            let update = if is_whole {
                ProjectUpdate::whole(texts)
            } else {
                ProjectUpdate { texts, ..ProjectUpdate::default() }
            };
            (update, AnalysisTarget::default(), InputOverrides::default())
        };
        while let Some(next) = self.scheduler.next(|is_whole| snapshot(&self.text, is_whole)) {
            match next {
                Next::Send(request) => assert_eq!(self.sent.replace(*request), None),
                Next::Deliver(callback, result) => {
                    self.log.push(
                        result.as_ref().map_or_else(|why| format!("{why:?}"), |_| "result".into()),
                    );
                    callback(result);
                }
                Next::Run(name, None) => self.log.push(name.into()),
                Next::Run(name, Some(why)) => self.log.push(format!("{name}: {}", why.message)),
            }
        }
    }

    fn show(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            let entry = match event {
                Event::Report(_) => "report".into(),
                Event::Inspection(None) => continue,
                Event::Inspection(Some(it)) => format!("form {}", it.form.unwrap().title),
                Event::Apply(workspace_edit, _) => {
                    for it in workspace_edit.changes.iter().rev() {
                        self.text.replace_range(it.from as usize..it.to as usize, &it.insert);
                    }
                    self.scheduler.text_changed();
                    "apply".into()
                }
                Event::Warning(_) => "warning".into(),
                Event::Failure(cause) => format!("failed: {cause}"),
            };
            self.log.push(entry);
        }
        self.pump();
    }

    fn respond(&mut self) {
        let response = self.worker.handle(self.sent.take().unwrap());
        let events = self.scheduler.handle_response(response);
        self.show(events);
    }

    fn kill(&mut self) {
        self.sent.take().unwrap();
        self.worker = Worker::default();
        let event = self.scheduler.worker_died("oops");
        self.show(event);
    }

    /// Delivers every response, and returns what has happened since the last call.
    fn settle(&mut self) -> Vec<String> {
        self.pump();
        while self.sent.is_some() {
            self.respond();
        }
        std::mem::take(&mut self.log)
    }

    fn write(&mut self, text: String) {
        self.text = text;
        self.scheduler.text_changed();
        self.pump();
    }

    fn query(&mut self) {
        self.scheduler.query(DrawDiagram::default().into(), Box::new(drop));
        self.pump();
    }

    fn set_port(&mut self, port: &str, name: &'static str) {
        let owner = ItemPath::node("n0");
        let value = NewValue::Yaml(port.into());
        let intent = Intent::SetProperty { owner, property: "port".into(), value };
        let task = EditTask::Intent(intent);
        self.scheduler.queue(Some(Rc::new(move || Ok(task.clone()))), name);
        self.pump();
    }
}

fn template(nodes: usize) -> String {
    let head = "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
";
    let node = |n| format!("    n{n}: {{ type: tosca.nodes.DBMS, properties: {{ port: 1 }} }}\n");
    head.to_owned() + &(0..nodes).map(node).collect::<String>()
}

#[test]
fn only_the_newest_text_is_reported() {
    let mut page = Page::new(&template(1));
    (2..=4).for_each(|nodes| page.write(template(nodes)));
    assert_eq!(page.settle(), ["report"]);
    assert!(!page.scheduler.is_busy());
}

#[test]
fn an_intent_is_worked_out_again_when_the_text_changes_under_it() {
    let mut page = Page::new(&template(1));
    page.set_port("2", "done");
    page.write("# moved\n".to_owned() + &template(1));
    assert_eq!(page.settle()[..4], ["report", "apply", "report", "done"]);
    assert_eq!(page.text, "# moved\n".to_owned() + &template(1).replace("port: 1", "port: 2"));
}

#[test]
fn steps_run_in_their_order() {
    let mut page = Page::new(&template(1));
    page.set_port("22", "first");
    page.scheduler.queue(None, "download");
    page.set_port("333", "second");
    let expected = ["apply", "report", "first", "download", "apply", "report", "second"];
    assert_eq!(page.settle()[..7], expected);
    assert!(page.text.contains("port: 333 "));
}

#[test]
fn a_warning_holds_the_edit_until_the_user_decides() {
    let shared = template(2).replacen("port: 1", "port: &p 1", 1).replace("port: 1", "port: *p");
    for (confirmed, port) in [(false, "&p 1"), (true, "&p 2")] {
        let mut page = Page::new(&shared);
        page.set_port("2", "done");
        assert_eq!(page.settle(), ["warning"]);
        page.scheduler.confirm(confirmed);
        assert!(page.settle().contains(&"done".to_owned()));
        assert!(page.text.contains(port), "{}", page.text);
    }
}

#[test]
fn only_the_newest_selection_is_shown() {
    let mut page = Page::new(&template(2));
    for name in ["n0", "n1"] {
        page.scheduler.select(Some(ItemPath::node(name)));
        page.pump();
    }
    assert_eq!(page.settle(), ["form n1"]);
}

#[test]
fn an_intent_outlives_the_worker() {
    let mut page = Page::new(&template(1));
    page.set_port("2", "done");
    page.kill();
    assert_eq!(page.settle()[..4], ["report", "apply", "report", "done"]);
}

#[test]
fn an_intent_that_kills_the_worker_twice_is_refused() {
    let mut page = Page::new(&template(1));
    page.set_port("2", "done");
    page.kill();
    page.respond();
    page.kill();
    assert_eq!(page.settle(), ["report", "report", "done: the worker stopped: oops"]);
}

#[test]
fn a_text_that_kills_the_worker_twice_is_left_until_it_changes() {
    let mut page = Page::new(&template(1));
    page.write(template(2));
    page.kill();
    page.kill();
    page.set_port("2", "done");
    assert_eq!(page.settle(), ["failed: oops", "done: the worker stopped: oops"]);
    page.write(template(3));
    assert_eq!(page.settle(), ["report"]);
}

#[test]
fn a_query_waits_for_its_text_and_is_cancelled_with_it() {
    let mut page = Page::new(&template(1));
    page.query();
    page.write(template(2));
    page.query();
    assert_eq!(page.settle(), ["Stale", "report", "result"]);
}

#[test]
fn a_query_that_kills_the_worker_twice_is_given_up() {
    let mut page = Page::new(&template(1));
    page.query();
    page.kill();
    page.respond();
    page.kill();
    assert_eq!(page.settle(), ["report", "Failed(\"oops\")", "report"]);
}
