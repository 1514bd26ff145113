title: Building spacy-verbpred's tables
description: >-
  `spacy project run all` builds tables from a corpus, and `spacy project run all . --vars.corpus PATH` from your own.
  docs/building.md explains the steps and settings.

vars:
  corpus: build/starter  # a file or folder of text, JSONL, CSV or .spacy files
  build: build
  data: data  # labelled data, which assets/README.md lists
  pipeline: en_core_web_sm
  social: no-social  # or social, to normalise posts before parsing
  types: ""  # a table of your own nouns and their types
  recipe: default  # or paper, or a YAML file of changes
  encoder: sentence-transformers/all-MiniLM-L6-v2  # or none
  dimensions: 300
  epochs: 100
  seed: 0
  jobs: 1
  scheduler: ""  # the address of a Dask scheduler
  verb_lexicon: spacy_verbpred/tables/verb_lexicon.zip
  utterances: data/utterances.csv
  idiom_uses: data/idiom_uses.csv

workflows:
  # These need a corpus alone.
  all: [starter, parse, kernels, signatures, transe, contexts, predicates, spelling, idiom-counts, idiom-relatedness, general]
  verbs: [starter, parse, kernels, signatures, transe, contexts, predicates]
  # These need labelled data too, and most need `all` to have run.
  lexicons: [verb-lexicon, word-lexicon]
  idioms: [idiom-candidates, idiom-classifiers]
  evaluate: [paper-table, frames, tasks]

commands:
  - name: starter
    help: Write the starter corpus from NLTK's data, unless you name your own
    script:
      - python -m training.starter "${vars.corpus}" build/starter

  - name: parse
    help: Parse the corpus. It always runs, and parses only what is new
    script:
      - >-
        python -m training.parse "${vars.corpus}" "${vars.build}/parsed.json" --pipeline "${vars.pipeline}"
        --${vars.social} --jobs ${vars.jobs} --scheduler "${vars.scheduler}"

  - name: kernels
    help: Extract each verb's subjects and objects, with their types. It always runs, and reads only what is new
    script:
      - >-
        python -m training.predicates.kernels "${vars.build}/parsed.json" "${vars.verb_lexicon}" "${vars.build}/kernels.json"
        --types "${vars.types}" --jobs ${vars.jobs} --scheduler "${vars.scheduler}"

  - name: signatures
    help: Choose type signatures by Resnik's selectional association
    script:
      - >-
        python -m training.predicates.signatures "${vars.build}/kernels.json" "${vars.verb_lexicon}"
        "${vars.build}/signatures.parquet"
    deps: ["${vars.build}/kernels.json", training/predicates/signatures.py]
    outputs: ["${vars.build}/signatures.parquet"]

  - name: transe
    help: Embed typed verbs with TransE, on a GPU if there is one
    script:
      - >-
        python -m training.predicates.embed "${vars.build}/kernels.json" "${vars.build}/signatures.parquet"
        "${vars.build}/transe.npy" --dimensions ${vars.dimensions} --epochs ${vars.epochs} --seed ${vars.seed}
    deps:
      - ${vars.build}/kernels.json
      - ${vars.build}/signatures.parquet
      - training/predicates/embed.py
      - training/predicates/transe.py
    outputs: ["${vars.build}/transe.npy", "${vars.build}/transe.json"]

  - name: contexts
    help: Encode examples of each verb with a transformer
    script:
      - >-
        python -m training.predicates.contexts "${vars.build}/parsed.json" "${vars.build}/kernels.json"
        "${vars.build}/signatures.parquet" "${vars.build}/contexts.npz" --encoder "${vars.encoder}" --seed ${vars.seed}
    deps:
      - ${vars.build}/kernels.json
      - ${vars.build}/signatures.parquet
      - training/predicates/contexts.py
      - training/predicates/encoder.py
    outputs: ["${vars.build}/contexts.npz", "${vars.build}/contexts.json"]

  - name: predicates
    help: Cluster typed verbs into senses (Algorithm 1) and senses into clusters (Algorithm 2). It always runs
    script:
      - >-
        python -m training.predicates.table "${vars.build}" "${vars.verb_lexicon}" "${vars.build}/tables/predicates.zip"
        --recipe "${vars.recipe}" --seed ${vars.seed}

  - name: spelling
    help: Count words, for normalising social text
    script:
      - >-
        python -m training.predicates.spelling "${vars.build}/parsed.json" "${vars.verb_lexicon}"
        "${vars.build}/tables/spelling.zip"
    deps:
      - ${vars.build}/parsed.json
      - ${vars.verb_lexicon}
      - assets/predicates/abbreviations.yml
      - training/predicates/spelling.py
    outputs: ["${vars.build}/tables/spelling.zip"]

  - name: idiom-counts
    help: Count words over passages, for the Normalised Google Distance
    script:
      - >-
        python -m training.idioms.count "${vars.build}/parsed.json" "${vars.build}/idiom_counts.zip" "${vars.build}/idioms"
        --jobs ${vars.jobs} --scheduler "${vars.scheduler}"
    deps: ["${vars.build}/parsed.json", training/idioms/count.py]
    outputs: ["${vars.build}/idiom_counts.zip"]

  - name: idiom-relatedness
    help: Make the compact form of those counts
    script:
      - python -m training.idioms.compact "${vars.build}/idiom_counts.zip" "${vars.build}/idiom_relatedness.zip"
    deps: ["${vars.build}/idiom_counts.zip", training/idioms/compact.py]
    outputs: ["${vars.build}/idiom_relatedness.zip"]

  - name: general
    help: Count the corpus's messages, for the general surprisal model
    script:
      - >-
        python -m training.fragments.general "${vars.build}/parsed.json" "${vars.build}/tables/general.zip"
        "${vars.build}/messages" --jobs ${vars.jobs} --scheduler "${vars.scheduler}"
    deps:
      - ${vars.build}/parsed.json
      - training/fragments/general.py
      - training/fragments/corpus_messages.py
      - spacy_verbpred/fragments/english.py
    outputs: ["${vars.build}/tables/general.zip"]

  - name: verb-lexicon
    help: Gather nouns, names and verbs from WordNet, VerbNet and NELL. Needs en_core_web_lg
    script:
      - python -m training.predicates.lexicon "${vars.data}" "${vars.build}/tables/verb_lexicon.zip"

  - name: word-lexicon
    help: Gather synonyms and verb forms from WordNet, for messages
    script:
      - python -m training.fragments.lexicon assets/fragments "${vars.build}/tables/lexicon.zip"

  - name: idiom-candidates
    help: Collect the corpus's unlabelled uses of each idiom
    script:
      - >-
        python -m training.idioms.candidates "${vars.build}/parsed.json" "${vars.build}/idioms/candidates.spacy"
        "${vars.build}/idioms" --jobs ${vars.jobs} --scheduler "${vars.scheduler}"
        --idioms "${vars.data}/idioms/magpie_idioms.txt" --idioms assets/idioms/more.txt --idioms assets/idioms/wiktionary.txt

  - name: idiom-classifiers
    help: Train the transformer's head on MAGPIE, and the learned method on both their labels. Needs en_core_web_lg
    script:
      - >-
        python -m training.idioms.train "${vars.data}/idioms/magpie_sentences.jsonl.gz" "${vars.build}/tables/idioms.zip"
        "${vars.build}/idioms" --relatedness "${vars.build}/idiom_relatedness.zip"
        --candidates "${vars.build}/idioms/candidates.spacy" --encoder FacebookAI/roberta-base
        --idioms "${vars.data}/idioms/magpie_idioms.txt" --idioms assets/idioms/more.txt --idioms assets/idioms/wiktionary.txt

  - name: own-idioms
    help: Train the learned method on your own labelled uses, with the columns idiom, text and label
    script:
      - python -m training.idioms.train "${vars.idiom_uses}" "${vars.build}/own_idioms.zip" "${vars.build}/idioms"

  - name: scripts
    help: Build the shipped scripts from DeScript and CLINC150
    script:
      - python -m training.fragments.scripts "${vars.build}/parsed.json" "${vars.data}" "${vars.build}/tables/scripts.zip"

  - name: own-scripts
    help: Build script models from your table of utterances
    script:
      - >-
        python -m training.fragments.own_scripts "${vars.utterances}" "${vars.build}/own_scripts.zip"
        --model "${vars.pipeline}"

  - name: paper-table
    help: Build a table by the paper's recipe, to compare with
    script:
      - python -m training.predicates.table "${vars.build}" "${vars.verb_lexicon}" "${vars.build}/paper.zip" --recipe paper

  - name: frames
    help: Score the shipped clusters against FrameNet, and this build's without each view
    script:
      - >-
        python -m benchmarks.predicates.frames --data "${vars.data}" --paper "${vars.build}/paper.zip"
        --build "${vars.build}"

  - name: tasks
    help: The paper's Table 3, on control, sarcasm and sentiment. Needs en_core_web_lg
    script:
      - python -m benchmarks.predicates.tasks --data "${vars.data}" --paper "${vars.build}/paper.zip"

  - name: ship
    help: Replace the package's tables with this build's
    script:
      - python -m training.ship "${vars.build}/tables"
