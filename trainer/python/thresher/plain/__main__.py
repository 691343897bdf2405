from thresher.plain.start import main

main()
