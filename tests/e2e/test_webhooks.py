"""Messages to a webhook, from the master and from agents that are alone."""

import json
import shutil
import subprocess
import types

import pytest
from listener import listening

from lab import BIN, pids, wait_until, words_of

NAME = '@all <!channel> "$(id)" \\ ü'
REPORT = 'core.train.report_validation_metrics(1, {"loss": 0.25})'


@pytest.fixture
def hook():
    hook = types.SimpleNamespace(requests=[], statuses=[])

    def answer(request):
        hook.requests.append(request)
        return hook.statuses.pop(0) if hook.statuses else 200, {}, b""

    def bodies(count):
        wait_until(lambda: len(hook.requests) >= count)
        return [json.loads(request.body) for request in hook.requests]

    with listening(answer) as address:
        hook.url, hook.bodies = f"http://{address}/T0/[secret]{{path}}", bodies
        yield hook


def test_an_end_a_failure_and_a_stall_are_told_and_a_cancel_is_not(lab, hook):
    lab.write('gate("never")', webhook={"url": hook.url})
    lab.cli("experiment", "kill", lab.create())
    lab.write(REPORT, name=NAME, webhook={"url": hook.url})
    lab.run()
    text = f"Thresher, experiment 2, {NAME}: It has completed. Lowest loss: 0.25."
    ended = {"event": "ended", "experiment": 2, "name": NAME, "text": text, "best_metric": 0.25, "agent": None}
    assert hook.bodies(1) == [ended]
    assert hook.requests[0].path == "/T0/[secret]{path}"

    lab.write(REPORT + '\ngate("never")', webhook={"url": hook.url}, stall_timeout=1, max_restarts=1)
    lab.run(status=1)
    assert [body["event"] for body in hook.bodies(3)] == ["ended", "stalled", "failed"]
    assert "Trial 3 seems to have stalled" in hook.bodies(3)[1]["text"]


def test_slack_and_ntfy_get_their_forms_and_a_refused_message_is_sent_again(lab, hook):
    hook.statuses.append(503)
    lab.write(REPORT, name=NAME, webhook={"url": hook.url, "format": "slack"})
    lab.run()
    first, second = hook.bodies(2)
    assert first == second
    assert '@all &lt;!channel&gt; "$(id)"' in first["text"]
    lab.write("raise SystemExit(3)", webhook={"url": hook.url, "events": ["ended"]})
    lab.run(status=1)
    lab.write(REPORT, name=NAME, webhook={"url": hook.url, "format": "ntfy"})
    lab.run()
    wait_until(lambda: len(hook.requests) == 3)
    assert hook.requests[2].body.decode().startswith(f"Thresher, experiment 3, {NAME}: It has completed.")


def test_the_workspaces_webhook_serves_every_config_and_stays_out_of_exports(lab, hook):
    assert "No webhook is set" in lab.cli("webhook", "test", status=2).stderr
    assert "begins with http" in lab.cli("webhook", "set", "file:///etc/passwd", status=2).stderr
    lab.cli("webhook", "set", hook.url)
    hook.statuses.append(404)
    assert "404" in lab.cli("webhook", "test", status=1).stderr
    lab.cli("webhook", "test")
    with listening(lambda _: (301, {"Location": hook.url}, b"")) as moved:
        assert "redirects" in lab.cli("webhook", "test", f"http://{moved}/", status=1).stderr
    lab.write('print(os.environ["DET_EXPERIMENT_CONFIG"])')
    lab.run()
    assert hook.bodies(3)[2]["experiment"] == 1
    assert "[secret]" not in lab.logs()
    lab.cli("experiment", "export", 1, "parcel")
    assert b"[secret]" not in (lab.folder / "parcel").read_bytes()
    lab.cli("webhook", "clear")
    assert lab.json("webhook", "show") == {"url": None}


def test_a_notice_outlives_the_master_and_its_url_is_in_no_process_list_or_log(lab, hook):
    hook.statuses += [429, 404]
    master = lab.serve()
    # A word of its own, since the usual URL may be in the trials and commands of a test that runs beside this one.
    lab.write(REPORT, webhook={"url": hook.url.replace("[secret]", "[unlisted]")})
    lab.create()
    hook.bodies(1)
    assert "[unlisted]" in hook.requests[0].path
    master.kill()
    shown = [word for pid in pids() for file in ("cmdline", "environ") for word in words_of(pid, file)]
    assert not any("[unlisted]" in str(word) for word in shown)
    log = lab.workspace / "master.log"
    wait_until(lambda: "The webhook was not told." in log.read_text())
    assert len(hook.requests) == 2
    assert "404" in log.read_text() and "[unlisted]" not in log.read_text()


@pytest.mark.parametrize(("status", "tries"), [(408, 2), (301, 1)])
def test_a_time_out_is_tried_again_and_a_redirect_is_not(lab, status, tries):
    requests = []

    def answer(request):
        requests.append(request)
        return (status, {"Location": "/new"}, b"") if len(requests) == 1 else (200, {}, b"")

    with listening(answer) as address:
        request = f"http://{address}/hook\0Title: Thresher\0words\0\0\0"
        command = ["sh", "-c", '"$0" 3<&0', BIN / "thresher-webhook"]
        sender = subprocess.run(command, input=request, env={}, capture_output=True, text=True)
    assert (len(requests), "redirects (301)" in sender.stdout) == (tries, status == 301)


def test_the_agents_bundle_sends_with_the_machines_libcurl_and_its_proxy(lab, hook):
    shutil.unpack_archive(BIN.parent / "share/thresher/agent.tar.gz", lab.folder / "bundle", filter="data")
    assert not list((lab.folder / "bundle/lib").glob("libcurl*"))
    proxy = {"http_proxy": hook.url.split("/T0")[0]}
    with listening(lambda _: (403, {}, b"")) as direct:
        request = f"http://{direct}/hook\0Title: Thresher\0words\0\0\0".encode()
        subprocess.run([lab.folder / "bundle/bin/thresher-webhook", "--once"], input=request, env=proxy, check=True)
    assert [(one.path, one.body) for one in hook.requests] == [(f"http://{direct}/hook", b"words")]


def test_an_agent_tells_of_a_stall_a_failure_and_its_shares_end_while_the_master_is_away(lab, hook):
    master = lab.serve("--cpu-slots", 3)
    start = 'mark("up"); gate("go")\n'
    common = {"webhook": {"url": hook.url}, "resources": {"max_slots": 1}}
    lab.write(start + REPORT, {"name": "random", "max_trials": 3}, **common)
    lab.create()
    lab.write(start + "raise SystemExit(3)", {"name": "random", "max_trials": 9}, **common)
    lab.create()
    lab.write('gate("go")\ngate("never")', stall_timeout=8, webhook={"url": hook.url, "events": ["stalled"]})
    lab.create()
    lab.wait_for_running(1, 1, 1)
    lab.marks("up", 2)
    master.kill()
    wait_until(lambda: "The master is away" in (lab.workspace / "agent/agent.log").read_text())
    lab.open_gate("go")
    bodies = sorted(hook.bodies(3), key=lambda body: body["experiment"])
    assert [body["event"] for body in bodies] == ["ended", "failed", "stalled"]
    assert all(body["agent"] and "The master is away" in body["text"] for body in bodies)
    assert bodies[0]["text"].endswith("It has done its share of the search. Lowest loss: 0.25.")


@pytest.mark.parametrize("webhook", [{"url": "ntfy.sh/topic"}, {"url": "http://127.0.0.1/", "events": ["done"]}])
def test_a_wrong_webhook_is_an_error_of_the_config(lab, webhook):
    lab.write(webhook=webhook)
    assert len(lab.json("config", "check", lab.config, status=2)["errors"]) == 1
