import gzip
import io
import json
import tarfile
import zipfile

import pytest

from spacy_geosocial import GeosocialError

POST = {"id": "1", "text": "Weir shut"}
BLUESKY_CHAT = {"$type": "chat.bsky.convo.defs#messageView", "id": "a", "text": "secret"}


@pytest.mark.parametrize("options", [{}, {"text_column": "text"}])
@pytest.mark.parametrize(
    "message",
    [
        {"data": [{"id": "1772234567890123456", "text": "secret", "dm_conversation_id": "1-2"}]},
        {"id_str": "17", "text": "secret", "sender_id": 1, "recipient_id": 2, "entities": {}},
        {
            "id": "a",
            "subreddit": None,
            "created_utc": 1,
            "body": "x",
            "dest": "me",
            "was_comment": False,
            "subject": "",
        },
        {"messages": [BLUESKY_CHAT]},
    ],
)
def test_no_services_private_message_is_a_post(read_saved, message, options):
    posts = read_saved([POST, message], **options)
    assert (posts.texts, posts.counts["skipped: private message"], posts.rejects) == (["Weir shut"], 1, [])


def test_a_table_keeps_direct_messages_out_too(read_saved):
    table = "id,content,visibility,sender_id,recipient_id\n1,Weir shut,public,,\n2,secret,direct,,\n3,secret,,4,5\n"
    assert read_saved(table).texts == ["Weir shut"]


def test_an_accounts_download_gives_its_posts_and_a_chat_only_when_it_is_named(read_all, save, tmp_path):
    save("id,date,subreddit,title,body\nab1,2024-03-25 10:30:00 UTC,rivers,Weir shut,\n", "posts.csv")
    save("id,thread_id,date,from,to,subject,body\nm1,,2024-03-25 10:30:00 UTC,a,b,hi,secret\n", "messages.csv")
    save("message_id,message,channel_url,conversation_type\n1,secret,u,direct\n", "chat_history.csv")
    chat = save([{"messages": [{"sender_name": "a", "timestamp_ms": 1711362600000, "content": "secret"}]}], "in/1.json")
    assert (read_all(tmp_path).texts, read_all(chat).texts) == (["Weir shut"], ["secret"])


def test_a_bio_or_an_error_is_no_post(read_saved):
    account = {"id": 5, "screen_name": "gauge", "description": "Levels, hourly"}
    posts = read_saved([POST, account, {"error": "RateLimitExceeded", "message": "Slow down"}])
    assert (posts.texts, posts.counts["skipped"]) == (["Weir shut"], 2)
    assert read_saved([account], text_column="description").texts == ["Levels, hourly"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1772234567890123456\n1772234567890123457\n", "only ids"),
        ("{'id': 1, 'text': 'a'}\n{'id': 2, 'text': 'b'}\n", "printed data"),
        (json.dumps(json.dumps(POST)), "printed data"),
        ('event: update\ndata: {"content": "a"}\n\n', "printed data"),
    ],
)
def test_data_that_is_no_prose_is_not_taken_for_lines_of_posts(read_saved, content, cause):
    with pytest.raises(GeosocialError, match=cause):
        read_saved(content)
    assert read_saved(content, lines=True).texts[0] == content.splitlines()[0]


def test_a_file_is_read_once_however_often_it_is_there(read_all, save, tmp_path):
    path = save([POST], "day/posts.jsonl")
    save([POST], "day/posts.jsonl.bak")
    save(gzip.compress(path.read_bytes()), "day/posts.jsonl.gz")
    with zipfile.ZipFile(tmp_path / "day.zip", "w") as archive:
        archive.write(path, "posts.jsonl")
    posts = read_all([tmp_path, path, path])
    assert (posts.texts, posts.counts["files_left_out"]) == (["Weir shut"], 3)
    assert len(read_all([path, tmp_path / "day.zip"])) == 2


@pytest.mark.parametrize(("size", "damaged"), [(1024, 1), (1100, 1), (None, 0)])
def test_a_tar_file_that_is_cut_between_its_files_says_so(read_saved, size, damaged):
    packed, content = io.BytesIO(), json.dumps(POST).encode()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name in "ab":
            member = tarfile.TarInfo(f"{name}.json")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    posts = read_saved(packed.getvalue()[:size])
    assert (len(posts), posts.counts["damaged_files"]) == (2 - damaged, damaged)
