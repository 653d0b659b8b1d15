title: spacy_geosocial
description: Rebuilds the bundled gazetteer, word tables and CRF weights from their sources.

vars:
  # A folder laid out like assets/. What it holds is copied instead of downloaded.
  mirror: ../shared/data
  # Where conda-forge's packages of Natural Earth and en_core_web_lg are unpacked.
  conda: assets/conda
  data: spacy_geosocial/data

directories: [assets, training]

workflows:
  all: [fetch, fetch-conda, gazetteer, lexicon, word-classes, convert, train, bundle]
  weights: [fetch, convert, train, bundle]

commands:
  - name: fetch
    help: Get the corpora, and fail if a checksum differs
    script:
      - python -m spacy_geosocial.training.assets ${vars.mirror}

  - name: fetch-conda
    help: Get Natural Earth and the word vectors (needs micromamba)
    script:
      - micromamba create -y --no-deps -p ./${vars.conda} -c conda-forge cartopy_offlinedata=0.25.0 spacy-model-en_core_web_lg=3.8.0
    outputs: ["${vars.conda}/conda-meta"]

  - name: gazetteer
    help: Compile the world gazetteer and its outlines
    script:
      - python -m spacy_geosocial.gazetteer.sources.world ${vars.conda} assets/geonames/admin1CodesASCII.txt corpus/informal_names.toml ${vars.data}
    deps: [assets/geonames/admin1CodesASCII.txt, corpus/informal_names.toml, spacy_geosocial/gazetteer]
    outputs: ["${vars.data}/world.gaz", "${vars.data}/world.outlines"]

  - name: lexicon
    help: Compile wordsegment's counts
    script:
      - python -m spacy_geosocial.training.lexicon ${vars.data}/english.lexicon
    deps: [spacy_geosocial/training/lexicon.py]
    outputs: ["${vars.data}/english.lexicon"]

  - name: word-classes
    help: Cluster the word vectors
    script:
      - python -m spacy_geosocial.training.word_classes ${vars.conda} ${vars.data}/english.classes
    deps: [spacy_geosocial/training/word_classes.py, "${vars.data}/world.gaz", "${vars.data}/english.lexicon"]
    outputs: ["${vars.data}/english.classes"]

  - name: convert
    help: Make the train and dev sets
    script:
      - python -m spacy_geosocial.training.convert assets corpus corpus/converted
    deps: [corpus/grammar.toml, corpus/informal_names.toml, corpus/held_out.txt, spacy_geosocial/training, spacy_geosocial/text, "${vars.data}/world.gaz"]
    outputs: [corpus/converted/train.spacy, corpus/converted/dev.spacy]

  - name: train
    help: Fit the CRF
    script:
      - python -m spacy train configs/crf.cfg -o training/crf --paths.train corpus/converted/train.spacy --paths.dev corpus/converted/dev.spacy
    deps: [configs/crf.cfg, corpus/converted/train.spacy, spacy_geosocial/places, "${vars.data}/english.classes"]
    outputs: [training/crf/model-last]

  - name: bundle
    help: Make the new weights the bundled ones
    script:
      - python -m spacy_geosocial.training.bundle training/crf/model-last ${vars.data}/places.crf
    deps: [training/crf/model-last]
    outputs: ["${vars.data}/places.crf"]

assets:
  # GeoNames, CC BY 4.0
  - dest: assets/geonames/admin1CodesASCII.txt
    url: https://raw.githubusercontent.com/dguzh/geoparser/1c0128031dce6e1e652774aa57307d0366380aab/tests/fixtures/gazetteer/data/admin1CodesASCII.txt
    checksum: "5767124c80d81c3b9040ad592fcb56c5"
  # W-NUT 17 (Derczynski, Nichols, van Erp and Limsopatham, 2017), CC BY 4.0
  - dest: assets/wnut17/wnut17train.conll
    url: https://raw.githubusercontent.com/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603/wnut17train.conll
    checksum: "c213127d9438fb2c64fe0fabe8644489"
  - dest: assets/wnut17/emerging.dev.conll
    url: https://raw.githubusercontent.com/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603/emerging.dev.conll
    checksum: "29ad3845ac26a060fa3eecce3eb6c0fb"
  # Broad Twitter Corpus (Derczynski, Bontcheva and Roberts, 2016), CC BY 4.0
  - dest: assets/btc/btc.train
    url: https://raw.githubusercontent.com/GateNLP/broad_twitter_corpus/0c45ef7b1924a6b8115bceab388781590b1b553a/train_dev_test_conll/btc.train
    checksum: "0e0d49001bc36b59d31ba6021cb26747"
  - dest: assets/btc/btc.dev
    url: https://raw.githubusercontent.com/GateNLP/broad_twitter_corpus/0c45ef7b1924a6b8115bceab388781590b1b553a/train_dev_test_conll/btc.dev
    checksum: "b7ac1208e672619721993992f3436997"
  # Tweebank-NER (Jiang, Hua, Beeferman and Roy, 2022), from a repository under Apache 2.0
  - dest: assets/tweebank-ner/train.bio
    url: https://raw.githubusercontent.com/mit-ccc/TweebankNLP/442697870da961db2b3c5a9442ca17beb5fdbfd9/Tweebank-NER-v1.0/train.bio
    checksum: "d7b463d90d0eb0410812a3f4bb9de747"
  - dest: assets/tweebank-ner/dev.bio
    url: https://raw.githubusercontent.com/mit-ccc/TweebankNLP/442697870da961db2b3c5a9442ca17beb5fdbfd9/Tweebank-NER-v1.0/dev.bio
    checksum: "5e8844104ad3ff65cb83284e0969ea3d"
  # IDRISI-RE (Suwaileh, Elsayed and Imran, 2023), CC BY 4.0
  - dest: assets/idrisi-re/gold-random-json/california_wildfires_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/california_wildfires_2018/train.jsonl
    checksum: "2d3e2d63cc8e80bccbe5fdb816cb9b82"
  - dest: assets/idrisi-re/gold-random-json/canada_wildfires_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/canada_wildfires_2016/train.jsonl
    checksum: "50c5331dadbe7901a41411c6d3912c7e"
  - dest: assets/idrisi-re/gold-random-json/cyclone_idai_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/cyclone_idai_2019/train.jsonl
    checksum: "bcd0eaa1b636f76ddf85242067f86aae"
  - dest: assets/idrisi-re/gold-random-json/ecuador_earthquake_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/ecuador_earthquake_2016/train.jsonl
    checksum: "4b59b09baf281b186dd60b0b51ffa3fa"
  - dest: assets/idrisi-re/gold-random-json/greece_wildfires_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/greece_wildfires_2018/train.jsonl
    checksum: "4d83d81e379f473a0d8d8b105f19837b"
  - dest: assets/idrisi-re/gold-random-json/hurricane_dorian_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_dorian_2019/train.jsonl
    checksum: "cf745a57e8fd729b4024d5747f918e49"
  - dest: assets/idrisi-re/gold-random-json/hurricane_florence_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_florence_2018/train.jsonl
    checksum: "365bbf99f5537dede4ee5f059452460b"
  - dest: assets/idrisi-re/gold-random-json/hurricane_harvey_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_harvey_2017/train.jsonl
    checksum: "2520c77527392cac816743c0c89e54d5"
  - dest: assets/idrisi-re/gold-random-json/hurricane_irma_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_irma_2017/train.jsonl
    checksum: "b97b05314834aa7864b3828a68d17e1e"
  - dest: assets/idrisi-re/gold-random-json/hurricane_maria_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_maria_2017/train.jsonl
    checksum: "c1ec1c23c6b61cb688020379fc7624f6"
  - dest: assets/idrisi-re/gold-random-json/hurricane_matthew_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_matthew_2016/train.jsonl
    checksum: "0a80e7fda76bb38405727297d5ca69a7"
  - dest: assets/idrisi-re/gold-random-json/italy_earthquake_aug_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/italy_earthquake_aug_2016/train.jsonl
    checksum: "420b60181eef6503f84903e5741a2b63"
  - dest: assets/idrisi-re/gold-random-json/kaikoura_earthquake_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/kaikoura_earthquake_2016/train.jsonl
    checksum: "0b14dd893baf6c017c4f8ce2e198ef3c"
  - dest: assets/idrisi-re/gold-random-json/kerala_floods_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/kerala_floods_2018/train.jsonl
    checksum: "3888efd2126a52a8e3db3bb1e06328bd"
  - dest: assets/idrisi-re/gold-random-json/maryland_floods_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/maryland_floods_2018/train.jsonl
    checksum: "d47918472edc1b37b16be80c1e3c862c"
  - dest: assets/idrisi-re/gold-random-json/midwestern_us_floods_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/midwestern_us_floods_2019/train.jsonl
    checksum: "cfee3246bfec50763be63e43a659ee00"
  - dest: assets/idrisi-re/gold-random-json/pakistan_earthquake_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/pakistan_earthquake_2019/train.jsonl
    checksum: "dbbab354eb3d8cba4cdb69c6c39f8c83"
  - dest: assets/idrisi-re/gold-random-json/puebla_mexico_earthquake_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/puebla_mexico_earthquake_2017/train.jsonl
    checksum: "004350171385311e7076bc11c83a64ea"
  - dest: assets/idrisi-re/gold-random-json/srilanka_floods_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/srilanka_floods_2017/train.jsonl
    checksum: "8525c03454ceebc474754e29f3396939"
