#include "common/config/metric_names.h"

#include "common/base/json.h"

#include <algorithm>
#include <regex>
#include <set>

namespace thresher {
namespace {

using NameWords = std::set<std::string>;

/// `valTop1Accs` gives val, top1, top, accs and acc. A piece also counts whole, for `mAP` and `mIoU`.
NameWords wordsOfName(const std::string& metric) {
    static const std::regex piece("[A-Za-z0-9]+");
    static const std::regex hump("([A-Z]+(?![a-z])|[A-Z]?[a-z]+)[0-9]*");
    NameWords words;
    for (const std::regex* pattern : {&piece, &hump}) {
        for (std::sregex_iterator found(metric.begin(), metric.end(), *pattern); found != std::sregex_iterator();
             ++found) {
            const std::string word = lowerCase(found->str());
            const std::string stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
            words.insert({word, stem, stem.ends_with('s') ? stem.substr(0, stem.size() - 1) : stem});
        }
    }
    return words;
}

bool hasAnyOf(const NameWords& words, std::initializer_list<const char*> wanted) {
    return std::ranges::any_of(wanted, [&](const char* word) { return words.contains(word); });
}

} // namespace

std::optional<bool> smallerIsBetterByName(const std::string& metric) {
    const NameWords words = wordsOfName(metric);
    if (hasAnyOf(words, {"neg", "negative", "negated", "minus", "inv", "inverse"}) || metric.starts_with('-') ||
        metric.starts_with("1-")) {
        return std::nullopt;
    }
    if (hasAnyOf(words, {"loss",  "losses", "error",      "err",  "mse",     "rmse",         "mae", "mape",
                         "smape", "nll",    "perplexity", "ppl",  "logloss", "crossentropy", "wer", "cer",
                         "fid",   "bpc",    "bpd",        "cost", "regret",  "latency",      "l1",  "l2"})) {
        return true;
    }
    // Something about a score, such as its spread, may go either way.
    if (hasAnyOf(words,
                 {"std", "var", "variance", "gap", "drop", "diff", "delta", "norm", "penalty", "time", "distance"})) {
        return std::nullopt;
    }
    if (hasAnyOf(words, {"accuracy",    "acc",   "f1",      "auc",      "auroc",   "auprc",       "bleu",
                         "sacrebleu",   "map",   "reward",  "rew",      "return",  "precision",   "recall",
                         "iou",         "miou",  "dice",    "rouge",    "psnr",    "ssim",        "r2",
                         "ndcg",        "mrr",   "hr",      "prec",     "corr",    "correlation", "sensitivity",
                         "specificity", "pck",   "ret",     "hit",      "top1",    "top5",        "ap",
                         "success",     "exact", "mcc",     "matthews", "pearson", "pearsonr",    "spearman",
                         "spearmanr",   "kappa", "jaccard", "meteor",   "cider"})) {
        return false;
    }
    return std::nullopt;
}

bool isNoisyByName(const std::string& metric) {
    const NameWords words = wordsOfName(metric);
    return hasAnyOf(words, {"return", "reward", "rew", "episode", "episodic", "batch", "minibatch"}) &&
           !hasAnyOf(words, {"val", "valid", "validation", "eval", "test", "dev", "mean", "avg", "average", "best"});
}

} // namespace thresher
