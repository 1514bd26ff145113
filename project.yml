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
  network: ""  # an encoder.zip that you trained, in place of the shipped one
  examples: 1.0  # scales the sample of uses that the encoder reads
  updates: 24000  # of the encoder's training
  dimensions: 300
  epochs: 100
  seed: 0
  jobs: 1
  scheduler: ""  # the address of a Dask scheduler
  verb_lexicon: assets/predicates/verb_lexicon.zip
  utterances: data/utterances.csv
  idiom_uses: data/idiom_uses.csv

workflows:
  # These need a corpus alone.
  all:
    [starter, parse, kernels, signatures, triples, transe, contexts, predicates, spelling, idiom-counts, idiom-relatedness, general]
  verbs: [starter, parse, kernels, signatures, triples, transe, contexts, predicates]
  # These need labelled data too, and most need `all` to have run.
  lexicons: [verb-lexicon, word-lexicon, inflections, similarity]
  encoder: [rolesets, idiom-candidates, train-encoder]
  idioms: [idiom-candidates, idiom-classifiers]
  evaluate: [paper-table, clusters, senses, arguments, tasks]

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
    deps: ["${vars.build}/kernels.json", "${vars.verb_lexicon}", training/predicates/signatures.py]
    outputs: ["${vars.build}/signatures.parquet"]

  - name: triples
    help: Count each typed verb's commonest subjects and objects
    script:
      - >-
        python -m training.predicates.triples "${vars.build}/kernels.json" "${vars.build}/signatures.parquet"
        "${vars.build}/triples.parquet"
    deps: ["${vars.build}/kernels.json", "${vars.build}/signatures.parquet", training/predicates/triples.py]
    outputs: ["${vars.build}/triples.parquet"]

  - name: transe
    help: Embed typed verbs with TransE, on a GPU if there is one
    script:
      - >-
        python -m training.predicates.embed "${vars.build}/triples.parquet" "${vars.build}/signatures.parquet"
        "${vars.build}/transe.npz" --dimensions ${vars.dimensions} --epochs ${vars.epochs} --seed ${vars.seed}
    deps:
      - ${vars.build}/triples.parquet
      - ${vars.build}/signatures.parquet
      - training/predicates/embed.py
      - training/predicates/transe.py
    outputs: ["${vars.build}/transe.npz", "${vars.build}/transe.json"]

  - name: contexts
    help: Read a sample of each verb's uses with the encoder. It always runs, and reads only what is new
    script:
      - >-
        python -m training.predicates.contexts "${vars.build}/parsed.json" "${vars.build}/kernels.json"
        "${vars.build}/signatures.parquet" "${vars.build}/contexts.npz" --network "${vars.network}"
        --examples ${vars.examples} --seed ${vars.seed}

  - name: predicates
    help: Find the senses of typed verbs, and cluster the senses. It always runs
    script:
      - >-
        python -m training.predicates.table "${vars.build}" "${vars.verb_lexicon}" "${vars.build}/tables/predicates.zip"
        --recipe "${vars.recipe}" --network "${vars.network}" --seed ${vars.seed}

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
    help: Gather nouns, names and verbs from WordNet, VerbNet and NELL, for later builds. Needs en_core_web_lg
    script:
      - python -m training.predicates.lexicon "${vars.data}" "${vars.verb_lexicon}"

  - name: word-lexicon
    help: Gather synonyms and verb forms from WordNet, for messages
    script:
      - python -m training.fragments.lexicon assets/fragments "${vars.build}/tables/lexicon.zip"

  - name: inflections
    help: Gather the forms of English words
    script:
      - python -m training.inflections "${vars.build}/tables/inflections.zip"

  - name: similarity
    help: List the frames of FrameNet's tuning half by meaning, from which later builds learn which senses are alike
    script:
      - python -m training.predicates.similarity "${vars.verb_lexicon}" assets/predicates/frames.tsv --network "${vars.network}"

  - name: rolesets
    help: List the synsets that each of PropBank's rolesets may mean
    script:
      - python -m training.predicates.rolesets "${vars.data}" "${vars.build}/rolesets.json"

  - name: idiom-candidates
    help: Label uses of each idiom in the corpus with the transformer method, for the encoder and the learned method
    script:
      - >-
        python -m training.idioms.candidates "${vars.build}/parsed.json" "${vars.build}/idioms/candidates.jsonl"
        "${vars.build}/idioms" --jobs ${vars.jobs} --scheduler "${vars.scheduler}" --idioms assets/idioms/lexicon.tsv
        --sentences assets/idioms/sentences.tsv --data "${vars.data}" --skip standardebooks --skip simplewiki
        --skip wikipedia --skip openstax --skip oanc --skip medlineplus

  - name: train-encoder
    help: Train and export the encoder. It goes on from its last checkpoint
    script:
      - >-
        python -m training.encoder.train "${vars.data}" "${vars.build}/parsed.json" "${vars.build}/rolesets.json"
        "${vars.build}/idioms/candidates.jsonl" "${vars.build}/tables/encoder.zip" "${vars.build}/encoder"
        --updates ${vars.updates}

  - name: idiom-classifiers
    help: Train the transformer's head on MAGPIE, and the learned method on both their labels. Needs en_core_web_lg
    script:
      - >-
        python -m training.idioms.train "${vars.data}/idioms/magpie_sentences.jsonl.gz" "${vars.build}/tables/idioms.zip"
        "${vars.build}/idioms" --relatedness "${vars.build}/idiom_relatedness.zip"
        --candidates "${vars.build}/idioms/candidates.jsonl" --encoder FacebookAI/roberta-base
        --idioms assets/idioms/lexicon.tsv

  - name: idiom-lexicon
    help: Put a corrected lexicon into the idiom table, without training
    script:
      - python -m training.idioms.lexicon assets/idioms/lexicon.tsv "${vars.build}/tables/idioms.zip"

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

  - name: clusters
    help: Score the shipped clusters and the paper's against FrameNet, PropBank and an opinion lexicon
    script:
      - python -m benchmarks.predicates.clusters --data "${vars.data}"
      - python -m benchmarks.predicates.clusters --data "${vars.data}" --table "${vars.build}/paper.zip"

  - name: senses
    help: Score the synsets of verbs and the types of nouns
    script:
      - python -m benchmarks.predicates.senses --data "${vars.data}"

  - name: arguments
    help: Score subjects and objects, factuality and pronouns. Needs textacy
    script:
      - python -m benchmarks.predicates.arguments --data "${vars.data}"
      - python -m benchmarks.predicates.carb --data "${vars.data}"
      - python -m benchmarks.predicates.factuality --data "${vars.data}"
      - python -m benchmarks.predicates.pronouns --data "${vars.data}"
      - python -m benchmarks.predicates.robustness --data "${vars.data}"

  - name: tasks
    help: The paper's Table 3, on control, sarcasm and sentiment. Needs en_core_web_lg
    script:
      - python -m benchmarks.predicates.tasks --data "${vars.data}" --paper "${vars.build}/paper.zip"

  - name: ship
    help: Replace the package's tables with this build's
    script:
      - python -m training.ship "${vars.build}/tables"
