title: spacy_geosocial
description: Trains, adapts, compares and packages place recognisers, and rebuilds the bundled data. docs/training.md is the guide.

vars:
  # Your labelled posts, in any format. Without dev and test, a tenth of them is set aside for each.
  train: corpus/samples/posts.opennlp
  dev: ""
  test: ""
  # Which labels are places: a map of docs/corpora.md, or a list such as LOC,GPE.
  labels: places
  # A config of configs/: crf, maxent, cnn, bilstm or transformer. The last three take this many steps, and are scored after the last.
  recogniser: crf
  steps: 600
  # What adapting starts from: fast, accurate, or a pipeline of your own.
  model: fast
  # In compare-recognisers the transformer has its own number of steps, and a smaller encoder than its config's.
  transformer_steps: 300
  encoder: sentence-transformers/all-MiniLM-L6-v2
  # The package is en_NAME. Its regions are files of `geosocial gazetteer build`, parted by spaces.
  name: geosocial_own
  version: 1.0.0
  gazetteers: ""
  # The stock pipeline that gets our components.
  base: en_core_web_sm
  # An output of `geosocial annotate`, to correct.
  annotated: posts.jsonl
  # How many of the posts sent out for correction you read, or "all". Of the others, only those that you changed count.
  read: 0
  # A folder laid out like assets/. What it holds is copied instead of downloaded.
  mirror: ../shared/data
  # Where conda-forge's packages of Natural Earth, en_core_web_lg and en_core_web_trf are unpacked.
  conda: assets/conda
  data: spacy_geosocial/data
  sets: corpus/converted
  tweets: assets/idrisi-re assets/wnut17 assets/btc assets/tweebank-ner assets/crisislext6 assets/crisislext26
  # Your own file, for word-vectors.
  posts: corpus/invented_posts.csv
  # Your own file, for compare: posts with a column called label and, to hold out events, one called event.
  labelled: corpus/converted/classes/idrisi.csv
  models: naive-bayes svm random-forest logistic-regression cnn bilstm transformer geo_classifier
  # How many of its posts are used, and how many features the classic models keep by information gain. 0 is all.
  sample: 0
  features: 0
  # "true" is twice as fast on a processor with AVX-512 BF16 or AMX. The bundled transformer and classifier were trained so.
  bfloat16: "false"

directories: [assets, training]

workflows:
  recogniser: [convert, train, evaluate, package]
  adapting: [convert, adapt, package-adapted]
  stock: [assemble, package-stock]
  recognisers: [convert-corpora, compare-recognisers]
  comparison: [fetch-classes, class-tables, compare]
  all: [fetch, fetch-conda, gazetteer, lexicon, rehearsal, word-classes, hashtags, usage, normalizer, tagger, training-sets, draft, label, crf, transformer, ranker, class-teacher, classifier, meanings, importance]
  weights: [fetch-weights, fetch-conda, training-sets, draft, label, crf, transformer, ranker]
  classes: [fetch-classes, fetch-conda, class-teacher, classifier]

commands:
  - name: smoke
    help: Run the recogniser workflow on our invented samples, with their town's gazetteer and no network
    script:
      - python -m spacy_geosocial gazetteer build corpus/samples/places.csv -o training/wexmouth.gaz
      - python -m spacy project run recogniser . --force --vars.name geosocial_smoke --vars.gazetteers training/wexmouth.gaz

  - name: convert
    help: Convert your labelled posts to train, dev and test sets
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" "${vars.train}" "${vars.dev}" "${vars.test}"
      - python -m spacy_geosocial.training.split "${vars.train}" --dev "${vars.dev}" --test "${vars.test}" --labels "${vars.labels}" --read ${vars.read} -o ${vars.sets}/own/${vars.name}

  - name: train
    help: Train a recogniser on them, from nothing
    script:
      - python -m spacy train configs/${vars.recogniser}.cfg -o training/${vars.name}/${vars.recogniser} --paths.train ${vars.sets}/own/${vars.name}/train.spacy --paths.dev ${vars.sets}/own/${vars.name}/dev.spacy --training.max_steps ${vars.steps} --training.eval_frequency ${vars.steps} --initialize.after_init.corpus "${vars.train}"
    deps: ["configs/${vars.recogniser}.cfg", "${vars.sets}/own/${vars.name}"]
    outputs: ["training/${vars.name}/${vars.recogniser}/model-best"]

  - name: evaluate
    help: Score it on the test set
    script:
      - python -m spacy evaluate training/${vars.name}/${vars.recogniser}/model-best ${vars.sets}/own/${vars.name}/test.spacy --spans-key places --output training/${vars.name}/${vars.recogniser}/scores.json
    deps: ["training/${vars.name}/${vars.recogniser}/model-best"]

  - name: package
    help: Make a wheel of it, in packages/
    script:
      - python -m spacy_geosocial.training.package training/${vars.name}/${vars.recogniser}/model-best -o packages --name ${vars.name} --version ${vars.version} --test ${vars.sets}/own/${vars.name}/test.spacy --gazetteer ${vars.gazetteers}
    deps: ["training/${vars.name}/${vars.recogniser}/model-best"]

  - name: adapt
    help: Improve the bundled recogniser with your labelled posts, and score both on the test set
    script:
      - python -m spacy_geosocial.training.adapt ${vars.sets}/own/${vars.name}/train.spacy ${vars.sets}/own/${vars.name}/dev.spacy --dev ${vars.sets}/own/${vars.name}/test.spacy -o training/${vars.name}/adapted --model "${vars.model}"
    deps: ["${vars.sets}/own/${vars.name}"]

  - name: package-adapted
    help: Make a wheel of the adapted pipeline, in packages/
    script:
      - python -m spacy_geosocial.training.package training/${vars.name}/adapted -o packages --name ${vars.name} --version ${vars.version} --test ${vars.sets}/own/${vars.name}/test.spacy --trained-on "${vars.train}" --gazetteer ${vars.gazetteers}
    deps: ["training/${vars.name}/adapted"]

  - name: adapt-harvey
    help: Show what 300 of HarveyNER's training posts gain on its test set
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" assets/harveyner/tweets.train.bio assets/harveyner/tweets.test.bio
      - python -m spacy_geosocial.training.formats assets/harveyner/tweets.train.bio --without assets/harveyner/tweets.test.bio corpus/held_out.txt --limit 300 -o ${vars.sets}/harvey-300.jsonl
      - python -m spacy_geosocial.training.adapt ${vars.sets}/harvey-300.jsonl --dev assets/harveyner/tweets.test.bio -o training/adapted-harvey

  - name: to-correct
    help: Write the least certain posts of an output of annotate as brat files, to correct
    script:
      - python -m spacy_geosocial.training.correct export "${vars.annotated}" -o corpus/to-correct --limit 300
    deps: ["${vars.annotated}"]

  - name: corrected
    help: Bring the corrections back into that output
    script:
      - python -m spacy_geosocial.training.correct merge "${vars.annotated}" corpus/to-correct --read ${vars.read} -o training/corrected.jsonl
    deps: ["${vars.annotated}", corpus/to-correct]

  - name: assemble
    help: Add our components to a stock pipeline, which must be installed
    script:
      - python -m spacy assemble configs/en_core_web_sm.cfg training/${vars.name}/stock --paths.base "${vars.base}"

  - name: package-stock
    help: Make a wheel of that, in packages/, with its scores on your test set if you give one
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" "${vars.test}"
      - python -m spacy_geosocial.training.package training/${vars.name}/stock -o packages --name ${vars.name} --version ${vars.version} --test "${vars.test}" --labels "${vars.labels}" --gazetteer ${vars.gazetteers}
    deps: ["training/${vars.name}/stock"]

  - name: convert-corpora
    help: Get and convert CoNLL-2003 and W-NUT 16
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" assets/conll2003 assets/wnut16
      - python -m spacy_geosocial.training.split assets/conll2003/eng.train --dev assets/conll2003/eng.testa --test assets/conll2003/eng.testb --labels conll -o ${vars.sets}/conll2003
      - python -m spacy_geosocial.training.split assets/wnut16/train --dev assets/wnut16/dev --test assets/wnut16/test --labels wnut -o ${vars.sets}/wnut16

  - name: compare-recognisers
    help: Train the five recognisers on each of those, and print their scores within and across corpora (needs the transformers extra)
    script:
      - >-
        python -m spacy_geosocial.training.comparison configs/maxent.cfg configs/crf.cfg
        "configs/cnn.cfg --training.max_steps ${vars.steps} --training.eval_frequency ${vars.steps} --corpora.dev.limit 1000"
        "configs/bilstm.cfg --training.max_steps ${vars.steps} --training.eval_frequency ${vars.steps} --corpora.dev.limit 1000"
        "configs/transformer.cfg --training.max_steps ${vars.transformer_steps} --training.eval_frequency ${vars.transformer_steps} --corpora.dev.limit 100
        --components.geo_transformer.model.name ${vars.encoder} --components.geo_transformer.model.bfloat16 ${vars.bfloat16}
        --training.optimizer.learn_rate.warmup_steps 20 --training.optimizer.learn_rate.initial_rate 0.0003"
        --train ${vars.sets}/wnut16 ${vars.sets}/conll2003 -o training/recognisers

  - name: fetch
    help: Get the sources of all the bundled data, and fail if a checksum differs
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" assets/geonames assets/lexnorm2015 assets/twpos assets/ud-ewt assets/idrisi-d ${vars.tweets}

  - name: fetch-weights
    help: Get those of the recognisers and the ranker alone
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" assets/ud-ewt/en_ewt-ud-dev.conllu assets/ud-ewt/en_ewt-ud-test.conllu assets/idrisi-d ${vars.tweets}

  - name: fetch-classes
    help: Get those of the classifier alone
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" ${vars.tweets}

  - name: fetch-conda
    help: Get Natural Earth, the word vectors and the large pipeline (needs micromamba)
    script:
      - micromamba create -y --no-deps -p ./${vars.conda} -c conda-forge cartopy_offlinedata=0.25.0 spacy-model-en_core_web_lg=3.8.0 spacy-model-en_core_web_trf=3.8.0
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

  - name: rehearsal
    help: Invent the posts that keep an adapted recogniser from forgetting
    script:
      - python -m spacy_geosocial.training.adapt.rehearsal corpus ${vars.data}/rehearsal.txt
    deps: [corpus/grammar.toml, corpus/informal_names.toml, "${vars.data}/world.gaz"]
    outputs: ["${vars.data}/rehearsal.txt"]

  - name: word-classes
    help: Cluster the word vectors
    script:
      - python -m spacy_geosocial.training.word_classes ${vars.conda}/en_core_web_lg ${vars.data}/english.classes
    deps: [spacy_geosocial/training/word_classes.py, "${vars.data}/world.gaz", "${vars.data}/english.lexicon"]
    outputs: ["${vars.data}/english.classes"]

  - name: hashtags
    help: Compile the costs that split hashtags
    script:
      - python -m spacy_geosocial.training.tag_words assets corpus ${vars.conda}/en_core_web_lg ${vars.data}/english.hashtags
    deps: [spacy_geosocial/training/tag_words.py, corpus/held_out.txt, "${vars.data}/world.gaz", "${vars.data}/english.lexicon"]
    outputs: ["${vars.data}/english.hashtags"]

  - name: usage
    help: Compile the normaliser's table of words
    script:
      - python -m spacy_geosocial.training.usage assets corpus ${vars.conda}/en_core_web_lg ${vars.data}/english.usage
    deps: [spacy_geosocial/training/usage.py, corpus/held_out.txt, "${vars.data}/english.lexicon"]
    outputs: ["${vars.data}/english.usage"]

  - name: normalizer
    help: Fit the normaliser
    script:
      - python -m spacy_geosocial.training.normalizer assets corpus/slang.toml ${vars.data}/english.normalizer
    deps: [spacy_geosocial/text/normalizing, corpus/slang.toml, "${vars.data}/english.usage", "${vars.data}/english.hashtags"]
    outputs: ["${vars.data}/english.normalizer"]

  - name: tagger
    help: Tag posts with en_core_web_trf, and fit the tagger to them and to the treebanks
    script:
      - python -m spacy_geosocial.training.tagger_teacher assets corpus ${vars.conda}/en_core_web_trf/en_core_web_trf-3.8.0 ${vars.sets}/taught.jsonl --bfloat16 ${vars.bfloat16}
      - python -m spacy_geosocial.training.tagger assets corpus ${vars.sets}/taught.jsonl ${vars.data}
    deps: [spacy_geosocial/text/tagging, corpus/held_out.txt, "${vars.data}/english.classes"]
    outputs: ["${vars.data}/english.tagger", "${vars.data}/english.lemmas"]

  - name: training-sets
    help: Make the bundled recognisers' train and dev sets
    script:
      - python -m spacy_geosocial.training.convert assets corpus ${vars.sets}
    deps: [corpus/grammar.toml, corpus/informal_names.toml, corpus/held_out.txt, spacy_geosocial/training, spacy_geosocial/text, "${vars.data}/world.gaz", "${vars.data}/english.hashtags"]
    outputs: ["${vars.sets}/train/corpora.spacy", "${vars.sets}/finish.spacy", "${vars.sets}/dev.spacy"]

  - name: draft
    help: Train a first CRF, which is bundled for now, and a first transformer, on the labelled posts alone
    script:
      - python -m spacy train configs/crf.cfg -o training/draft-crf --paths.train ${vars.sets}/train/corpora.spacy --paths.dev ${vars.sets}/dev.spacy
      - python -m spacy_geosocial.training.bundle training/draft-crf/model-last/geo_crf/weights ${vars.data}/places.crf
      - python -m spacy train configs/transformer.cfg -o training/draft --paths.train ${vars.sets}/train/corpora.spacy --paths.dev ${vars.sets}/dev.spacy --training.max_steps 1000 --training.eval_frequency 1000 --components.geo_transformer.model.bfloat16 ${vars.bfloat16} --components.geo_transformer.model.head_gain 1.0
      - python -m spacy_geosocial.training.export training/draft/model-last training/draft/exported
    deps: [configs, "${vars.sets}/train/corpora.spacy"]
    outputs: [training/draft/exported]

  - name: label
    help: Label the unlabelled posts on which the draft and en_core_web_trf agree
    script:
      - python -m spacy_geosocial.training.unlabelled assets corpus training/draft/exported ${vars.conda}/en_core_web_trf/en_core_web_trf-3.8.0 ${vars.sets}/train/agreed.spacy --bfloat16 ${vars.bfloat16}
    deps: [training/draft/exported, spacy_geosocial/training/unlabelled.py]
    outputs: ["${vars.sets}/train/agreed.spacy"]

  - name: crf
    help: Fit the CRF, and bundle it
    script:
      - python -m spacy train configs/crf.cfg -o training/crf --paths.train ${vars.sets}/train --paths.dev ${vars.sets}/dev.spacy
      - python -m spacy_geosocial.training.bundle training/crf/model-last/geo_crf/weights ${vars.data}/places.crf
    deps: [configs/crf.cfg, "${vars.sets}/train", spacy_geosocial/places/features.py, "${vars.data}/english.classes"]
    outputs: ["${vars.data}/places.crf"]

  - name: transformer
    help: Train the transformer, finish it on the corpora, export it and bundle it
    script:
      - python -m spacy train configs/transformer.cfg -o training/transformer --paths.train ${vars.sets}/train --paths.dev ${vars.sets}/dev.spacy --training.eval_frequency 800 --components.geo_transformer.model.bfloat16 ${vars.bfloat16} --components.geo_transformer.model.head_gain 1.0
      - python -m spacy train configs/transformer.cfg -o training/finished --paths.train ${vars.sets}/finish.spacy --paths.dev ${vars.sets}/dev.spacy --components.geo_transformer.model.bfloat16 ${vars.bfloat16} --components.geo_transformer.model.head_gain 1.0 --initialize.components.geo_transformer.start_from training/transformer/model-last/geo_transformer --training.max_steps 600 --training.eval_frequency 600 --training.optimizer.learn_rate.initial_rate 0.00005 --training.optimizer.learn_rate.warmup_steps 30
      - python -m spacy_geosocial.training.export training/finished/model-last training/transformer/exported --average-with training/transformer/model-last
      - python -m spacy_geosocial.training.bundle training/transformer/exported/geo_transformer/transformer ${vars.data}/places.transformer
    deps: [configs/transformer.cfg, "${vars.sets}/train", "${vars.sets}/finish.spacy", spacy_geosocial/places/features.py, "${vars.data}/english.classes"]
    outputs: ["${vars.data}/places.transformer"]

  - name: ranker
    help: Fit the resolver's weights
    script:
      - python -m spacy_geosocial.training.ranker assets corpus/held_out.txt ${vars.data}/ranker.json
    deps: [spacy_geosocial/places, spacy_geosocial/training, "${vars.data}/world.gaz"]
    outputs: ["${vars.data}/ranker.json"]

  - name: class-teacher
    help: Fine-tune a transformer on the crisis classes, and have it read the corpora
    script:
      - python -m spacy_geosocial.training.classes.teacher assets corpus ${vars.sets}/classes/taught.npz --bfloat16 ${vars.bfloat16}
    deps: [spacy_geosocial/training/classes/teacher.py, spacy_geosocial/training/classes/corpora.py, spacy_geosocial/training/classes/invented.py, corpus/classes.toml, corpus/held_out.txt]
    outputs: ["${vars.sets}/classes/taught.npz"]

  - name: classifier
    help: Fit the classifier to the corpora and the teacher
    script:
      - python -m spacy_geosocial.training.classes.student assets corpus ${vars.sets}/classes/taught.npz ${vars.conda}/en_core_web_lg ${vars.data}/crisis.classifier
    deps: [spacy_geosocial/situation/classifying, spacy_geosocial/training/classes, corpus/classes.toml, "${vars.sets}/classes/taught.npz", "${vars.data}/english.classes"]
    outputs: ["${vars.data}/crisis.classifier"]

  - name: meanings
    help: Compile the word vectors that cluster concepts and events
    script:
      - python -m spacy_geosocial.training.meanings ${vars.conda}/en_core_web_lg ${vars.data}/english.meanings
    deps: [spacy_geosocial/training/meanings.py, "${vars.data}/english.lexicon"]
    outputs: ["${vars.data}/english.meanings"]

  - name: importance
    help: Fit the weights that say which posts a summary is likely to have
    script:
      - python -m spacy_geosocial.training.importance assets corpus ${vars.data}/importance.json
    deps: [spacy_geosocial/situation/summaries/importance.py, corpus/summaries.json, "${vars.data}/crisis.classifier"]
    outputs: ["${vars.data}/importance.json"]

  - name: class-tables
    help: Write IDRISI and CrisisLexT26 as tables of labelled posts
    script:
      - python -m spacy_geosocial.training.classes.tables assets corpus ${vars.sets}/classes
    deps: [spacy_geosocial/training/classes/corpora.py, corpus/held_out.txt]
    outputs: ["${vars.sets}/classes/idrisi.csv", "${vars.sets}/classes/t26.csv"]

  - name: compare
    help: Compare classic and neural classifiers, by cross-validation and with whole events held out
    script:
      - python -m spacy_geosocial.training.classes.compare "${vars.labelled}" --bfloat16 ${vars.bfloat16} --models ${vars.models} --sample ${vars.sample} --features ${vars.features}
    no_skip: true

  - name: word-vectors
    help: Train word vectors on your own posts (needs the embed extra)
    script:
      - python -m spacy_geosocial.training.word_vectors ${vars.posts} -o training/vectors
    deps: ["${vars.posts}"]
    outputs: [training/vectors]

  - name: evaluate-regions
    help: Build two regions' gazetteers, and score the pipeline on labelled posts about each
    script:
      - python -m spacy_geosocial.training.assets "${vars.mirror}" assets/osm-columbus assets/osm-queens-village
      - python -m spacy_geosocial gazetteer build assets/osm-columbus/columbus.osm.pbf -o training/columbus.gaz
      - python -m spacy_geosocial.training.evaluate corpus/regions/columbus.held-out.jsonl --gazetteer training/columbus.gaz --by-kind
      - python -m spacy_geosocial gazetteer build assets/osm-queens-village/queens_village_ny.osm.pbf -o training/queens-village.gaz
      - python -m spacy_geosocial.training.evaluate corpus/regions/queens-village.held-out.jsonl --gazetteer training/queens-village.gaz --by-kind

# Each asset takes in one of these.
corpora:
  conll2003: &conll2003
    description: CoNLL-2003 English
    credit: Tjong Kim Sang and De Meulder, 2003
    licence: None is stated with this copy. Its text is Reuters' copyright, for research; do not redistribute it
    extra: true
  wnut16: &wnut16
    description: W-NUT 2016
    credit: Strauss, de Marneffe and Ritter, 2016
    licence: None is stated for the data; its repository is GPL 3.0
    extra: true
  wnut17: &wnut17
    description: W-NUT 2017
    credit: Derczynski, Nichols, van Erp and Limsopatham, 2017
    licence: CC BY 4.0
  harveyner: &harveyner
    description: HarveyNER
    credit: Chen, Xu, Zhang and Huang, 2022
    licence: None is stated; do not redistribute it
    extra: true
  btc: &btc
    description: Broad Twitter Corpus
    credit: Derczynski, Bontcheva and Roberts, 2016
    licence: CC BY 4.0
  tweebank-ner: &tweebank-ner
    description: Tweebank-NER
    credit: Jiang, Hua, Beeferman and Roy, 2022
    licence: None is stated for the data; its repository is Apache 2.0
  idrisi-re: &idrisi-re
    description: IDRISI-RE
    credit: Suwaileh, Elsayed and Imran, 2023
    licence: CC BY 4.0
  idrisi-d: &idrisi-d
    description: IDRISI-D
    credit: Suwaileh, Elsayed and Imran, 2023
    licence: CC BY 4.0; its records of OpenStreetMap are ODbL 1.0
  crisislext6: &crisislext6
    description: CrisisLexT6
    credit: Olteanu, Castillo, Diaz and Vieweg, 2014
    licence: Its repository is MIT
  crisislext26: &crisislext26
    description: CrisisLexT26
    credit: Olteanu, Vieweg and Castillo, 2015
    licence: Its repository is MIT
  lexnorm2015: &lexnorm2015
    description: W-NUT 2015, lexical normalisation
    credit: Baldwin, de Marneffe, Han, Kim, Ritter and Xu, 2015
    licence: None is stated, and a citation is asked for
  twpos: &twpos
    description: ARK Twitter part-of-speech data
    credit: Gimpel et al., 2011; Owoputi et al., 2012
    licence: CC BY 3.0
  ud-ewt: &ud-ewt
    description: UD English Web Treebank
    credit: Stanford University
    licence: CC BY-SA 4.0 for the annotations; the texts remain their owners'
  geonames: &geonames
    description: GeoNames' first-level regions
    credit: GeoNames
    licence: CC BY 4.0
  osm: &osm
    description: An extract of OpenStreetMap
    credit: © OpenStreetMap contributors
    licence: ODbL 1.0

assets:
  - <<: *conll2003
    dest: assets/conll2003/eng.train
    url: https://raw.githubusercontent.com/synalp/NER/c0ea07c81ec3512b5047dcd804b0ac2b10a3bdfc/corpus/CoNLL-2003/eng.train
    checksum: "11a942ce9db6cc64270372825e964d26"
  - <<: *conll2003
    dest: assets/conll2003/eng.testa
    url: https://raw.githubusercontent.com/synalp/NER/c0ea07c81ec3512b5047dcd804b0ac2b10a3bdfc/corpus/CoNLL-2003/eng.testa
    checksum: "7b3e0ba9cdf7fbbf127b55d9b9dd5457"
  - <<: *conll2003
    dest: assets/conll2003/eng.testb
    url: https://raw.githubusercontent.com/synalp/NER/c0ea07c81ec3512b5047dcd804b0ac2b10a3bdfc/corpus/CoNLL-2003/eng.testb
    checksum: "0fffccef04921ad93da95c72118d1377"
  - <<: *wnut16
    dest: assets/wnut16/train
    url: https://raw.githubusercontent.com/aritter/twitter_nlp/65f3d77134c40d920db8d431c5c6faef1c051c94/data/annotated/wnut16/data/train
    checksum: "c10d8fa9b492cbc128d90fc69f0a70b7"
  - <<: *wnut16
    dest: assets/wnut16/dev
    url: https://raw.githubusercontent.com/aritter/twitter_nlp/65f3d77134c40d920db8d431c5c6faef1c051c94/data/annotated/wnut16/data/dev
    checksum: "0b71dff8d3baf7d452be783378446339"
  - <<: *wnut16
    dest: assets/wnut16/test
    url: https://raw.githubusercontent.com/aritter/twitter_nlp/65f3d77134c40d920db8d431c5c6faef1c051c94/data/annotated/wnut16/data/test
    checksum: "a01ac189cc4f120c62c360253439dbee"
  - <<: *wnut17
    dest: assets/wnut17/wnut17train.conll
    url: https://raw.githubusercontent.com/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603/wnut17train.conll
    checksum: "c213127d9438fb2c64fe0fabe8644489"
  - <<: *wnut17
    dest: assets/wnut17/emerging.dev.conll
    url: https://raw.githubusercontent.com/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603/emerging.dev.conll
    checksum: "29ad3845ac26a060fa3eecce3eb6c0fb"
  - <<: *harveyner
    dest: assets/harveyner/tweets.train.bio
    url: https://raw.githubusercontent.com/brickee/HarveyNER/fd0af221f1f30e7051c6ad334acf5e3fc5777fd9/data/tweets/tweets.train.bio
    checksum: "2903aaf5bcc75cb2fb4ad2dcb8b23a82"
  - <<: *harveyner
    dest: assets/harveyner/tweets.dev.bio
    url: https://raw.githubusercontent.com/brickee/HarveyNER/fd0af221f1f30e7051c6ad334acf5e3fc5777fd9/data/tweets/tweets.dev.bio
    checksum: "ed93365a8e1ca87405cfa179cfe71c30"
  - <<: *harveyner
    dest: assets/harveyner/tweets.test.bio
    url: https://raw.githubusercontent.com/brickee/HarveyNER/fd0af221f1f30e7051c6ad334acf5e3fc5777fd9/data/tweets/tweets.test.bio
    checksum: "534553511fc008d951d9b3ef8b565bb2"
  - <<: *btc
    dest: assets/btc/btc.train
    url: https://raw.githubusercontent.com/GateNLP/broad_twitter_corpus/0c45ef7b1924a6b8115bceab388781590b1b553a/train_dev_test_conll/btc.train
    checksum: "0e0d49001bc36b59d31ba6021cb26747"
  - <<: *btc
    dest: assets/btc/btc.dev
    url: https://raw.githubusercontent.com/GateNLP/broad_twitter_corpus/0c45ef7b1924a6b8115bceab388781590b1b553a/train_dev_test_conll/btc.dev
    checksum: "b7ac1208e672619721993992f3436997"
  - <<: *tweebank-ner
    dest: assets/tweebank-ner/train.bio
    url: https://raw.githubusercontent.com/mit-ccc/TweebankNLP/442697870da961db2b3c5a9442ca17beb5fdbfd9/Tweebank-NER-v1.0/train.bio
    checksum: "d7b463d90d0eb0410812a3f4bb9de747"
  - <<: *tweebank-ner
    dest: assets/tweebank-ner/dev.bio
    url: https://raw.githubusercontent.com/mit-ccc/TweebankNLP/442697870da961db2b3c5a9442ca17beb5fdbfd9/Tweebank-NER-v1.0/dev.bio
    checksum: "5e8844104ad3ff65cb83284e0969ea3d"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/california_wildfires_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/california_wildfires_2018/train.jsonl
    checksum: "2d3e2d63cc8e80bccbe5fdb816cb9b82"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/canada_wildfires_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/canada_wildfires_2016/train.jsonl
    checksum: "50c5331dadbe7901a41411c6d3912c7e"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/cyclone_idai_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/cyclone_idai_2019/train.jsonl
    checksum: "bcd0eaa1b636f76ddf85242067f86aae"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/ecuador_earthquake_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/ecuador_earthquake_2016/train.jsonl
    checksum: "4b59b09baf281b186dd60b0b51ffa3fa"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/greece_wildfires_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/greece_wildfires_2018/train.jsonl
    checksum: "4d83d81e379f473a0d8d8b105f19837b"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/hurricane_dorian_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_dorian_2019/train.jsonl
    checksum: "cf745a57e8fd729b4024d5747f918e49"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/hurricane_florence_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_florence_2018/train.jsonl
    checksum: "365bbf99f5537dede4ee5f059452460b"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/hurricane_harvey_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_harvey_2017/train.jsonl
    checksum: "2520c77527392cac816743c0c89e54d5"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/hurricane_irma_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_irma_2017/train.jsonl
    checksum: "b97b05314834aa7864b3828a68d17e1e"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/hurricane_maria_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_maria_2017/train.jsonl
    checksum: "c1ec1c23c6b61cb688020379fc7624f6"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/hurricane_matthew_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/hurricane_matthew_2016/train.jsonl
    checksum: "0a80e7fda76bb38405727297d5ca69a7"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/italy_earthquake_aug_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/italy_earthquake_aug_2016/train.jsonl
    checksum: "420b60181eef6503f84903e5741a2b63"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/kaikoura_earthquake_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/kaikoura_earthquake_2016/train.jsonl
    checksum: "0b14dd893baf6c017c4f8ce2e198ef3c"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/kerala_floods_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/kerala_floods_2018/train.jsonl
    checksum: "3888efd2126a52a8e3db3bb1e06328bd"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/maryland_floods_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/maryland_floods_2018/train.jsonl
    checksum: "d47918472edc1b37b16be80c1e3c862c"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/midwestern_us_floods_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/midwestern_us_floods_2019/train.jsonl
    checksum: "cfee3246bfec50763be63e43a659ee00"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/pakistan_earthquake_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/pakistan_earthquake_2019/train.jsonl
    checksum: "dbbab354eb3d8cba4cdb69c6c39f8c83"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/puebla_mexico_earthquake_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/puebla_mexico_earthquake_2017/train.jsonl
    checksum: "004350171385311e7076bc11c83a64ea"
  - <<: *idrisi-re
    dest: assets/idrisi-re/gold-random-json/srilanka_floods_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN/gold-random-json/srilanka_floods_2017/train.jsonl
    checksum: "8525c03454ceebc474754e29f3396939"
  - <<: *idrisi-d
    dest: assets/idrisi-d/california_wildfires_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/california_wildfires_2018/train.jsonl
    checksum: "5d28705396bb0082ee9fc791e7c89a1d"
  - <<: *idrisi-d
    dest: assets/idrisi-d/canada_wildfires_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/canada_wildfires_2016/train.jsonl
    checksum: "4b6c0cbc45c8a68f0a63844a4a047722"
  - <<: *idrisi-d
    dest: assets/idrisi-d/cyclone_idai_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/cyclone_idai_2019/train.jsonl
    checksum: "47bea4dce41330c4590a86908759b29e"
  - <<: *idrisi-d
    dest: assets/idrisi-d/ecuador_earthquake_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/ecuador_earthquake_2016/train.jsonl
    checksum: "35691b6322531b723f4af32f47c53508"
  - <<: *idrisi-d
    dest: assets/idrisi-d/greece_wildfires_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/greece_wildfires_2018/train.jsonl
    checksum: "93182f379cac7b7eae5cd384b647fb53"
  - <<: *idrisi-d
    dest: assets/idrisi-d/hurricane_dorian_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/hurricane_dorian_2019/train.jsonl
    checksum: "4a42a2c67e6ed9995f193c7afc7cd29d"
  - <<: *idrisi-d
    dest: assets/idrisi-d/hurricane_florence_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/hurricane_florence_2018/train.jsonl
    checksum: "f9a0a9bea945597be6c2f4c55d0a3f97"
  - <<: *idrisi-d
    dest: assets/idrisi-d/hurricane_harvey_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/hurricane_harvey_2017/train.jsonl
    checksum: "2568176658d1d8f45c7df90a2fdf87de"
  - <<: *idrisi-d
    dest: assets/idrisi-d/hurricane_irma_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/hurricane_irma_2017/train.jsonl
    checksum: "282aa5d6472c3ee08d6b5c5033da7168"
  - <<: *idrisi-d
    dest: assets/idrisi-d/hurricane_maria_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/hurricane_maria_2017/train.jsonl
    checksum: "77e87a4c70621850773e571dd3fbfd31"
  - <<: *idrisi-d
    dest: assets/idrisi-d/hurricane_matthew_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/hurricane_matthew_2016/train.jsonl
    checksum: "cb252bffbf58fd0cb4d8624c0e125c01"
  - <<: *idrisi-d
    dest: assets/idrisi-d/italy_earthquake_aug_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/italy_earthquake_aug_2016/train.jsonl
    checksum: "ff2812bc5ae3e6036956ae7c22b7f2fa"
  - <<: *idrisi-d
    dest: assets/idrisi-d/kaikoura_earthquake_2016/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/kaikoura_earthquake_2016/train.jsonl
    checksum: "4b9e5b6b8376ec3528fd233b1e575ef2"
  - <<: *idrisi-d
    dest: assets/idrisi-d/kerala_floods_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/kerala_floods_2018/train.jsonl
    checksum: "7792a11c0c1230f8b744c1ba9d7416a6"
  - <<: *idrisi-d
    dest: assets/idrisi-d/maryland_floods_2018/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/maryland_floods_2018/train.jsonl
    checksum: "efb1458abde2dac802b29f4e85bf8ebc"
  - <<: *idrisi-d
    dest: assets/idrisi-d/midwestern_us_floods_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/midwestern_us_floods_2019/train.jsonl
    checksum: "6751c069a0a3aecf82917a39a72dc1d6"
  - <<: *idrisi-d
    dest: assets/idrisi-d/pakistan_earthquake_2019/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/pakistan_earthquake_2019/train.jsonl
    checksum: "175f3f15847c946229657e8689fc289b"
  - <<: *idrisi-d
    dest: assets/idrisi-d/puebla_mexico_earthquake_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/puebla_mexico_earthquake_2017/train.jsonl
    checksum: "2545d8c300f52e5184de42dfc3860e04"
  - <<: *idrisi-d
    dest: assets/idrisi-d/srilanka_floods_2017/train.jsonl
    url: https://raw.githubusercontent.com/rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMD/data/EN/srilanka_floods_2017/train.jsonl
    checksum: "15bd9c9425b30119a9ad6f4c4b59f193"
  - <<: *crisislext6
    dest: assets/crisislext6/2012_Sandy_Hurricane/2012_Sandy_Hurricane-ontopic_offtopic.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT6/2012_Sandy_Hurricane/2012_Sandy_Hurricane-ontopic_offtopic.csv
    checksum: "4e63552223480441f7b9d63ca144d84a"
  - <<: *crisislext6
    dest: assets/crisislext6/2013_Alberta_Floods/2013_Alberta_Floods-ontopic_offtopic.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT6/2013_Alberta_Floods/2013_Alberta_Floods-ontopic_offtopic.csv
    checksum: "f188e803f5cc684d376e3be863e4a34a"
  - <<: *crisislext6
    dest: assets/crisislext6/2013_Boston_Bombings/2013_Boston_Bombings-ontopic_offtopic.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT6/2013_Boston_Bombings/2013_Boston_Bombings-ontopic_offtopic.csv
    checksum: "0ebdf155df7c4980fd616afdce9e55f2"
  - <<: *crisislext6
    dest: assets/crisislext6/2013_Oklahoma_Tornado/2013_Oklahoma_Tornado-ontopic_offtopic.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT6/2013_Oklahoma_Tornado/2013_Oklahoma_Tornado-ontopic_offtopic.csv
    checksum: "d117f768d3976a4172a65ec9f9485a8c"
  - <<: *crisislext6
    dest: assets/crisislext6/2013_Queensland_Floods/2013_Queensland_Floods-ontopic_offtopic.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT6/2013_Queensland_Floods/2013_Queensland_Floods-ontopic_offtopic.csv
    checksum: "d50cb3d689d61c497b59359b5706933a"
  - <<: *crisislext6
    dest: assets/crisislext6/2013_West_Texas_Explosion/2013_West_Texas_Explosion-ontopic_offtopic.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT6/2013_West_Texas_Explosion/2013_West_Texas_Explosion-ontopic_offtopic.csv
    checksum: "5e483bfc6adf84989efc1f7ed4283959"
  - <<: *crisislext26
    dest: assets/crisislext26/2012_Colorado_wildfires/2012_Colorado_wildfires-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2012_Colorado_wildfires/2012_Colorado_wildfires-tweets_labeled.csv
    checksum: "651223870e17f7f66f4fd9b4729b6239"
  - <<: *crisislext26
    dest: assets/crisislext26/2012_Costa_Rica_earthquake/2012_Costa_Rica_earthquake-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2012_Costa_Rica_earthquake/2012_Costa_Rica_earthquake-tweets_labeled.csv
    checksum: "594ac3dc3747e4bdad76272ddc26084f"
  - <<: *crisislext26
    dest: assets/crisislext26/2012_Guatemala_earthquake/2012_Guatemala_earthquake-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2012_Guatemala_earthquake/2012_Guatemala_earthquake-tweets_labeled.csv
    checksum: "9bf3ccac46a45470249c57f625de577c"
  - <<: *crisislext26
    dest: assets/crisislext26/2012_Italy_earthquakes/2012_Italy_earthquakes-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2012_Italy_earthquakes/2012_Italy_earthquakes-tweets_labeled.csv
    checksum: "f67457fa4e02f51c5e37fea1550274d4"
  - <<: *crisislext26
    dest: assets/crisislext26/2012_Philipinnes_floods/2012_Philipinnes_floods-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2012_Philipinnes_floods/2012_Philipinnes_floods-tweets_labeled.csv
    checksum: "2f1189391b425b2aeb8946fcf5ebe775"
  - <<: *crisislext26
    dest: assets/crisislext26/2012_Typhoon_Pablo/2012_Typhoon_Pablo-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2012_Typhoon_Pablo/2012_Typhoon_Pablo-tweets_labeled.csv
    checksum: "a1bfc7fc1562de5a7c5642fff7aeb17c"
  - <<: *crisislext26
    dest: assets/crisislext26/2012_Venezuela_refinery/2012_Venezuela_refinery-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2012_Venezuela_refinery/2012_Venezuela_refinery-tweets_labeled.csv
    checksum: "120d8ec22ac913d303b2b7b9d82eae3d"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Alberta_floods/2013_Alberta_floods-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Alberta_floods/2013_Alberta_floods-tweets_labeled.csv
    checksum: "9ff2cbd3444c239b761011f9921b5504"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Boston_bombings/2013_Boston_bombings-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Boston_bombings/2013_Boston_bombings-tweets_labeled.csv
    checksum: "3e3ba94ea65a14afa6ae4b0ed5703cac"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Brazil_nightclub_fire/2013_Brazil_nightclub_fire-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Brazil_nightclub_fire/2013_Brazil_nightclub_fire-tweets_labeled.csv
    checksum: "b10ea1b4ac0d7bb5add8837fb09343e3"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_LA_airport_shootings/2013_LA_airport_shootings-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_LA_airport_shootings/2013_LA_airport_shootings-tweets_labeled.csv
    checksum: "2ddfe1e0c0edf6054d0e080187904688"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Lac_Megantic_train_crash/2013_Lac_Megantic_train_crash-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Lac_Megantic_train_crash/2013_Lac_Megantic_train_crash-tweets_labeled.csv
    checksum: "5d0b77fc19099672a00c002e32effca4"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Manila_floods/2013_Manila_floods-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Manila_floods/2013_Manila_floods-tweets_labeled.csv
    checksum: "fe5e932e43581ef6d3668c5c4a16d5f2"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Queensland_floods/2013_Queensland_floods-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Queensland_floods/2013_Queensland_floods-tweets_labeled.csv
    checksum: "cf0163d2769a836cb40d253c9300dc68"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Russia_meteor/2013_Russia_meteor-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Russia_meteor/2013_Russia_meteor-tweets_labeled.csv
    checksum: "141d7a2ba32ddd21d92f050e4f2da806"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Sardinia_floods/2013_Sardinia_floods-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Sardinia_floods/2013_Sardinia_floods-tweets_labeled.csv
    checksum: "db57961d5e9d2e05b693cee49aab9fee"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Savar_building_collapse/2013_Savar_building_collapse-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Savar_building_collapse/2013_Savar_building_collapse-tweets_labeled.csv
    checksum: "c366d1f9935cddff70d3b76bad34db11"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Singapore_haze/2013_Singapore_haze-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Singapore_haze/2013_Singapore_haze-tweets_labeled.csv
    checksum: "bc26aa58e359345fa68a32b05b91f0cb"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_Spain_train_crash/2013_Spain_train_crash-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_Spain_train_crash/2013_Spain_train_crash-tweets_labeled.csv
    checksum: "b1613d8bd1b2ed7a92a01a9e8c2bf7fb"
  - <<: *crisislext26
    dest: assets/crisislext26/2013_West_Texas_explosion/2013_West_Texas_explosion-tweets_labeled.csv
    url: https://raw.githubusercontent.com/sajao/CrisisLex/d67cddd51131dbb28842209014f67cffe359ff42/data/CrisisLexT26/2013_West_Texas_explosion/2013_West_Texas_explosion-tweets_labeled.csv
    checksum: "bc2f52c936e1aaca18807f8a70234249"
  # The checksum is of the file in the archive.
  - <<: *lexnorm2015
    dest: assets/lexnorm2015/train_data.json
    url: https://raw.githubusercontent.com/noisy-text/noisy-text.github.io/539d91a661a5af75cb1185a21f9e370fdc5ef0f2/2015/files/lexnorm2015.tgz
    checksum: "7180cfe1fc751df9a8d772c5b39c188e"
  - <<: *twpos
    dest: assets/twpos/daily547.conll
    url: https://raw.githubusercontent.com/brendano/ark-tweet-nlp/72755ccd1b29ba8e1dbbb49efe57ba9723c0013b/data/twpos-data-v0.3/daily547.conll
    checksum: "6a11405d3c94d22679f873cccede581c"
  - <<: *twpos
    dest: assets/twpos/oct27.splits/oct27.train
    url: https://raw.githubusercontent.com/brendano/ark-tweet-nlp/72755ccd1b29ba8e1dbbb49efe57ba9723c0013b/data/twpos-data-v0.3/oct27.splits/oct27.train
    checksum: "cdd3cc7b3701daf42c94da5eb9baae63"
  - <<: *twpos
    dest: assets/twpos/oct27.splits/oct27.dev
    url: https://raw.githubusercontent.com/brendano/ark-tweet-nlp/72755ccd1b29ba8e1dbbb49efe57ba9723c0013b/data/twpos-data-v0.3/oct27.splits/oct27.dev
    checksum: "df9f313212e111ac9edcc563ee423faf"
  - <<: *twpos
    dest: assets/twpos/oct27.splits/oct27.test
    url: https://raw.githubusercontent.com/brendano/ark-tweet-nlp/72755ccd1b29ba8e1dbbb49efe57ba9723c0013b/data/twpos-data-v0.3/oct27.splits/oct27.test
    checksum: "0c28e1b3174358351a55c0393a387082"
  # The checksum is of the archive's documents, joined as the treebank's own build does.
  - <<: *ud-ewt
    dest: assets/ud-ewt/en_ewt-ud-train.conllu
    url: https://codeload.github.com/UniversalDependencies/UD_English-EWT/tar.gz/15d613d8447b3478787d4c278730a1e48a945efb
    joined: {list: not-to-release/file-lists/files.train, folder: not-to-release/sources}
    checksum: "fa9865539033efcf99ea90f8b93d6646"
  - <<: *ud-ewt
    dest: assets/ud-ewt/en_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-dev.conllu
    checksum: "cb1da95ff28a449cb9bc286c922e15e1"
  - <<: *ud-ewt
    dest: assets/ud-ewt/en_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-test.conllu
    checksum: "01630da0129f8600ef761dbcfd18b9e2"
  - <<: *geonames
    dest: assets/geonames/admin1CodesASCII.txt
    url: https://raw.githubusercontent.com/dguzh/geoparser/1c0128031dce6e1e652774aa57307d0366380aab/tests/fixtures/gazetteer/data/admin1CodesASCII.txt
    checksum: "5767124c80d81c3b9040ad592fcb56c5"
  - <<: *osm
    dest: assets/osm-columbus/columbus.osm.pbf
    url: https://raw.githubusercontent.com/conveyal/r5/6f3554291d6eef41469610224b4f8a3ee36e7276/src/test/resources/com/conveyal/r5/analyst/scenario/columbus.osm.pbf
    checksum: "d79472a7fb2db76a57b0b854f37a7561"
  - <<: *osm
    dest: assets/osm-queens-village/queens_village_ny.osm.pbf
    url: https://raw.githubusercontent.com/pelias/openstreetmap/a0a5556a03b006fcae1bedc4c762a11ce7e7971f/test/queens_village_ny.osm.pbf
    checksum: "12fd6f239650c965fbdae2faf6c1d253"
