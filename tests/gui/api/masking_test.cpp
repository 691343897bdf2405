#include "gui/api/masking.h"
#include "tests/support/suite.h"

namespace thresher::test {

class MaskingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void secretsInAnEntrypointAreMaskedAndNothingElse() {
        const auto shown = [](const Json& entrypoint) {
            const Json config{{"entrypoint", entrypoint}};
            return displayText(secretsIn(config).maskedJson(config)["entrypoint"]);
        };
        // Each % stands for a secret.
        const auto filled = [](std::string text, std::string_view value) {
            return text.replace(text.find('%'), 1, value);
        };
        for (const std::string command :
             {"HF_TOKEN=% python train.py", "python train.py --api-key % --lr 1", "train --user-password='%'; sync",
              "train --notion-token \\\n  \"%\"", "train wandb.api_key=%&&sync", "train a://b/c postgres://me:%@db/x",
              "bash -c 'HF_TOKEN=% python train.py'", "bash -c \"train \\\n --hf_token \\\"%\\\" --lr 1\"",
              "# don't\ntrain --api-key %", "run --env=HF_TOKEN=% train", "srun --export=ALL,HF_TOKEN=%,A=b train"}) {
            QCOMPARE(shown(filled(command, "Ab3-value")), filled(command, Secrets::mask));
        }
        for (const std::string value : {"Xk3(9&fLq2;zz", "it's a secret", "$ecretPass1", "lowercase"}) {
            QCOMPARE(shown(Json::array({"train", "--password", value, 3})),
                     shown(Json::array({"train", "--password", Secrets::mask, 3})));
            QCOMPARE(shown(Json::array({"train", "--password=" + value})),
                     shown(Json::array({"train", "--password=SECRET_REMOVED"})));
        }
        for (const std::string harmless :
             {"train --use_auth_token data/Train2.csv", "prep --skip-auth && torchrun x", "train --auth password",
              "launch --hub-token train.py", "train --token --learning-rate 1", "train --token \"$MY_HF_TOKEN\"",
              "train --eos_token '<|endoftext|>'", "train --metric_key eval_top1_accuracy",
              "train --max_token 10000000", "train --s3-key datasets/cifar10/train.tar",
              "train --token {{first_token}}", "train --token"}) {
            QCOMPARE(shown(harmless), harmless);
        }
    }

    static void theSecretsOfAnAgentAreMaskedWhereverTheyWereSet() {
        const api::AgentView agent{
            .server = {.name = "gpu-a", .settings = {{"env", {{"HF_TOKEN", "set-on-the-master"}}}}},
            .facts = {.settings = {{"label", "the-big-one"}, {"env", {{"WANDB_API_KEY", "in-its-own-file"}}}}}};
        for (api::Reply reply : {api::Reply(agent), api::Reply(api::Agents{.agents = {agent}}),
                                 api::Reply(api::Changes{.agents = std::vector{agent}})}) {
            maskServers(reply);
            const std::string sent = api::encode(api::Answer{1, reply});
            QVERIFY(sent.find("set-on-the-master") == std::string::npos);
            QVERIFY(sent.find("in-its-own-file") == std::string::npos);
            QVERIFY(sent.find("the-big-one") != std::string::npos);
            QVERIFY(sent.find("WANDB_API_KEY") != std::string::npos);
        }
    }
};

const bool hasMaskingTest = addSuite<MaskingTest>("masking");

} // namespace thresher::test

#include "masking_test.moc"
