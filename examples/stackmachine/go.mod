module example.com/stackmachine

go 1.26
