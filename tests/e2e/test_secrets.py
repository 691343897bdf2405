"""Keys and .env files beside the code, and what masking must leave alone."""

import base64
import io
import json
import re
import sqlite3
import subprocess
import tarfile
from contextlib import closing

import pytest

REPORT = 'core.train.report_validation_metrics(1, {"loss": 1})\n'
BODY = base64.b64encode(b"not a real key, though it is as long as the line of one").decode()
MASK = "SECRET_REMOVED"
ONE = {"name": "random", "max_trials": 1}


def armoured(kind):
    return f"-----BEGIN {kind}-----\n{BODY}\n-----END {kind}-----\n"


def put(lab, files):
    for name, contents in files.items():
        (lab.code / name).parent.mkdir(parents=True, exist_ok=True)
        (lab.code / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())


def exported(lab, name="export"):
    """The files of all its revisions, and all its bytes with those unpacked."""
    lab.cli("experiment", "export", 1, name)
    files, everything = {}, (lab.folder / name).read_bytes()
    with closing(sqlite3.connect(lab.folder / name)) as database:
        for [packed] in database.execute("SELECT bytes FROM snapshots"):
            code = subprocess.run(["zstd", "-d"], input=packed, capture_output=True, check=True).stdout
            everything += code
            with tarfile.open(fileobj=io.BytesIO(code)) as archive:
                files |= {one.name: archive.extractfile(one).read() for one in archive if one.isfile()}
    return files, everything


def test_private_keys_are_left_out_and_named_unless_detignore_brings_them_back(lab):
    keys = {
        "id_ed25519": "anything",
        "deploy": armoured("OPENSSH PRIVATE KEY"),
        "tls/server.pem": armoured("CERTIFICATE") + armoured("RSA PRIVATE KEY").replace("\n", "\r\n"),
        "notepad.txt": armoured("ENCRYPTED PRIVATE KEY").encode("utf-16"),
        "signing.asc": armoured("PGP PRIVATE KEY BLOCK"),
        "putty": f"PuTTY-User-Key-File-3: ssh-ed25519\nPrivate-Lines: 1\n{BODY}\n",
        "project-1234.json": json.dumps({"type": "service_account", "private_key": armoured("PRIVATE KEY")}),
        "r1.dat": b"\x30\x82\x01\x00\x02\x01\x00\x02" + bytes(252),
        "raw.der": b"\x30\x82\x04\xbd\x02\x01\x00\x30\x0d",
    }
    others = {
        "id_ed25519.pub": "ssh-ed25519 AAAA",
        "tls/ca.pem": armoured("CERTIFICATE"),
        "labels.key": "cat dog",
        "weights.bin": b"\x30\x82\x01\x00\x02\x01\x00\x02" + bytes(999),
        "notes.txt": "Keys begin with -----BEGIN RSA PRIVATE KEY-----.",
        "client.py": f"KEY = {armoured('PRIVATE KEY')!r}",
        "wanted.pem": armoured("EC PRIVATE KEY"),
    }
    lab.write(
        'mark("saw", json.dumps([str(one) for one in pathlib.Path().rglob("*") if one.is_file()]))\n' + REPORT, ONE
    )
    put(lab, keys | others | {".detignore": "!wanted.pem\n"})
    [warning] = lab.run()["warnings"]
    assert set(json.loads(lab.marks("saw")[0])) == {*others, "train.py", "search.yaml"}
    assert all(name in warning for name in [*keys, ".detignore"])
    files, everything = exported(lab)
    assert files["client.py"].decode() == others["client.py"].replace(BODY, MASK)
    assert "wanted.pem" not in files
    assert BODY.encode() not in everything

    put(lab, {"later.pem": armoured("PRIVATE KEY")})
    [warning] = lab.json("experiment", "continue", 1, "max_trials=2", "--new-code")["warnings"]
    assert "later.pem" in warning


ENV_FILES = {
    ".env": b"\xef\xbb\xbfHF_TOKEN=value-00\r\nexport DB_PASS = 'value-01' # mine\r\n# OLD_TOKEN=value-02\r\n",
    ".env.local": 'A_SECRET="value-03"\nURL=postgres://me:value-04@db/x\nB_TOKEN: value-05'.encode("utf-16"),
    "deep/er/prod.env": b'# caf\xe9\rA_TOKEN=value-06 # note\rPRIVATE_KEY="a frame\nvalue-07\nits end"\r',
    ".envrc": b"export STRIPE=Zq8value09Xk2Lm4Np6Rs\n",
    "env.prod": b"S_TOKEN=value-10;\nexport A=1 M_TOKEN=value-11\nD_TOKEN=${D_TOKEN:-value-12}\n",
    ".envs/.production/.django": b"D_PASSWORD='value'\\''-13'\nCOSMOS_PRIMARY_KEY=value-14-C2y6yDjf5R\n",
    ".ENV.txt": b"$env:C_TOKEN = 'value-08'\nMODEL=meta-llama/Llama-2-7b-hf\nPOSTGRES_PASSWORD=postgres\n",
}


def test_env_files_reach_the_trial_and_their_secrets_no_log_or_export(lab, stranger):
    secrets = [f"value-0{number}" for number in range(9)] + ["Zq8value09Xk2Lm4Np6Rs"]
    secrets += ["value-10", "value-11", "value-12", "value'-13", "value-14-C2y6yDjf5R"]
    script = f"""
        mark("sizes", [os.path.getsize(name) for name in {list(ENV_FILES)}])
        print(*{secrets}, "meta-llama/Llama-2-7b-hf postgres")
        {REPORT}
    """
    lab.write(script, ONE)
    put(lab, ENV_FILES | {".env.example": "HF_TOKEN=your-token-here\n"})
    lab.run()
    assert json.loads(lab.marks("sizes")[0]) == list(map(len, ENV_FILES.values()))
    assert f"{MASK} " * len(secrets) + "meta-llama/Llama-2-7b-hf postgres\n" in lab.logs()

    # The next revision has none of the files, and its trial prints the same.
    for name in ENV_FILES:
        (lab.code / name).unlink()
    (lab.code / "train.py").write_text(f"print({secrets}, 'loss=1')")
    lab.cli("experiment", "continue", 1, "max_trials=2", "--new-code")
    lab.cli("experiment", "wait", 1, status=None)
    files, everything = exported(lab)
    assert set(files) == {"train.py", "search.yaml", ".env.example"}
    assert [secret for secret in secrets if secret.encode() in everything] == []
    left_out, changed = stranger.json("experiment", "import", lab.folder / "export")["warnings"]
    assert all(name in left_out for name in ENV_FILES)
    assert "train.py" in changed


def test_no_reply_to_another_member_holds_an_env_file_or_its_secrets(lab, stranger):
    bob, secret = stranger, "her-own-token"
    master = lab.serve("--listen", "tcp://127.0.0.1:*")
    address, key = re.search(r"(tcp://\S+) with the key (\w+)", master.greeting).groups()
    lab.cli("person", "add", "bob", bob.json("key")["key"])
    bob.cli("attach", address, "--key", key)
    # The .env file comes only after the run, so its log is stored unmasked, as earlier releases stored all.
    script = f"""
        print("logged", {secret!r})
        core.alert("alerted " + {secret!r})
        core.train.set_metadata({{"used": {secret!r}}})
        with core.checkpoint.store_path({{"steps_completed": 1, "used": {secret!r}}}) as (folder, _):
            (folder / ".env").write_text({secret!r})
        pathlib.Path("settings.txt").write_text({secret!r})
        {REPORT}
        sys.exit("last words " + {secret!r})
    """
    lab.write(script, data={"hub": secret})
    lab.run(status=1)
    put(lab, {"conf/.env": f"HF_TOKEN={secret}\n"})
    lab.cli("experiment", "continue", 1, "--new-code", "--retry-failed")
    lab.cli("experiment", "wait", 1, status=1)

    shown = ["trial logs 1", "trial show 1", "checkpoint list 1", "experiment show 1", "experiment list"]
    for command in [*shown, "experiment config 1", "experiment config 1 --original"]:
        assert secret in str(lab.json(*command.split())), command
        his = str(bob.json(*command.split()))
        assert (secret in his, MASK in his) == (False, True), command
    uuid = lab.json("checkpoint", "list", 1)[-1]["uuid"]
    for command in ["trial reproduce 1", "trial outputs 1 -o out", f"checkpoint download {uuid} -o out"]:
        assert "holds secrets" in bob.cli(*command.split(), status=2).stderr, command
    assert secret.encode() not in exported(bob)[1]


def test_masking_changes_nothing_that_is_no_secret(lab):
    harmless = {
        "eos_token": "<|endoftext|>",
        "think_end_marker_token": "</reasoning>",
        "padToken": "padding_piece",
        "user_token": "[USER_TURN]",
        "max_tokens": "123456789",
        "tokenizer": "bert-base-uncased-2024",
        "sort_key": "x1y2z3w4v5u6t7s8r9",
        "lookup_key": "eval/top1_accuracy",
        "hub_token": "${HUB_TOKEN}",
        "ssh_private_key": "~/.ssh/id_ed25519",
    }
    secret = {"hf_token": "made-up-one", "video_token": "Zq8madeUp9Xk2Lm4Np6Rs", "vendor_key": "made0123456789up"}
    lab.write(f"print(*{[*harmless.values(), *secret.values()]})\n" + REPORT, data=harmless | secret)
    lab.run()
    assert " ".join([*harmless.values(), *[MASK] * len(secret)]) in lab.logs()
    files, _ = exported(lab)
    for name in ("train.py", "search.yaml"):
        assert files[name].decode() == re.sub("|".join(secret.values()), MASK, (lab.code / name).read_text())


@pytest.mark.parametrize("way", ["python3 train.py --hub-token %", "API_TOKEN=% python3 train.py"])
def test_a_token_in_an_entrypoint_may_be_a_plain_word(lab, way):
    lab.write('print("got", "abcdefghij")\n' + REPORT, entrypoint=way.replace("%", "abcdefghij"))
    lab.run()
    assert f"got {MASK}" in lab.logs()
    assert b"abcdefghij" not in exported(lab)[1]


def test_a_workspace_below_a_folder_of_env_files_masks_no_other_dot_file(lab):
    lab.env["THRESHER_WORKSPACE"] = str(lab.folder / ".envs/workspace")
    (lab.code / ".settings").write_text("data_token=plain-words-only\n")
    lab.write('print(open(".settings").read())')
    lab.run()
    assert "plain-words-only" in lab.logs()


def test_metadata_and_a_tools_login_take_no_secret_into_an_export_or_a_backup(lab):
    lab.env["MY_API_KEY"] = "inherited-secret"
    put(lab, {".netrc": "machine a login b password netrc-secret", "data/kaggle.json": '{"key": "kaggle-secret"}'})
    script = """
        assert "netrc" + "-secret" in open(".netrc").read()
        core.train.set_metadata({"key": os.environ["MY_API_KEY"], "note": "kept"})
        with core.checkpoint.store_path({"steps_completed": 1, "key": os.environ["MY_API_KEY"]}):
            pass
    """
    lab.write(script)
    lab.run()
    assert lab.json("trial", "show", 1)["metadata"] == {"key": MASK, "note": "kept"}
    lab.cli("workspace", "backup", "saved")
    assert b"inherited-secret" not in (lab.folder / "saved").read_bytes()
    assert set(exported(lab)[0]) == {"search.yaml", "train.py"}


def test_a_plain_word_in_an_env_file_stays_in_exported_code_and_changed_files_are_named(lab):
    put(lab, {".env": "JUPYTER_TOKEN=training\nHF_TOKEN=hf_0123456789abcdef", "notes.txt": "hf_0123456789abcdef"})
    lab.write("print('training')", data={"mode": "training"})
    lab.run()
    assert "training" not in lab.logs()
    files = exported(lab)[0]
    assert (files["train.py"], files["notes.txt"]) == ((lab.code / "train.py").read_bytes(), MASK.encode())
    imported = lab.json("experiment", "import", "export")
    assert f"{MASK} in these files: notes.txt." in " ".join(imported["warnings"])
    assert lab.json("experiment", "config", imported["id"])["data"] == {"mode": "training"}


def test_a_servers_secret_leaves_an_export_though_an_env_file_has_the_same_plain_word(lab):
    lab.cli("agent", "set", "local", "env.DB_PASSWORD=swordfish")
    put(lab, {".env": "DB_PASSWORD=swordfish", "notes.txt": "swordfish"})
    lab.write("")
    lab.run(status=None)
    assert exported(lab)[0]["notes.txt"] == MASK.encode()
